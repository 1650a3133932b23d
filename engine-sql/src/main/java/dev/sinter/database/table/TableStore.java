package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryPool;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.TableSource;
import dev.sinter.transaction.Changed;
import dev.sinter.transaction.Participant;
import dev.sinter.transaction.Transaction;
import dev.sinter.transaction.Versioned;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of one table and the way they change, whichever columns ALTER TABLE has given it since. */
final class TableStore implements Participant<TableState, TableStore.Step> {
    /** A transaction whose own blocks take more has them written to a file. */
    private static final long MOST_UNCOMMITTED_BYTES =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 32);

    final TableHost host;
    final Readers readers;
    final Residence residence;
    final Versioned<TableState, Step> rows;
    private final MemoryPool.Account blocks;

    /**
     * What a statement did, beyond what its state shows.
     *
     * @param files those that it wrote, which go if it is not committed
     * @param whole whether it rests on all the rows that there were
     */
    record Step(List<StoredFile> files, boolean whole) {}

    TableStore(TableHost host, TableState initial) {
        this.host = host;
        readers = new Readers(host.folder());
        MemoryPool pool = MemoryPool.process();
        residence = new Residence(this, pool);
        blocks = pool.account(this, true);
        rows = new Versioned<>(initial, this);
    }

    <T extends @Nullable Object> T withContext(Function<QueryContext, T> work) {
        QueryContext context = host.newContext();
        try {
            return work.apply(context);
        } finally {
            context.memory().close();
        }
    }

    /** The live rows of a state from an id on. */
    PartScan scan(
            TableState state, long firstId, List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
        TableState held = readers.during(state, context);
        IdBitmap live = firstId == 0 ? held.live() : held.live().within(firstId, held.nextId());
        ScanRequest request = new ScanRequest(ScanRequest.of(ordinals).columns(), filters, List.of(), -1);
        return new PartScan(host.folder(), held.shape(), held.parts().since(firstId), live, request, context);
    }

    TableSource source(TableState state, boolean withIds) {
        ResidentImage image = residence.atHand(state);
        return image != null && image.isWhole() ? image.source(withIds) : new UnloadedRows(this, state, withIds, image);
    }

    /** Changes the table for a statement that knows it by a shape. */
    void change(TableShape shape, Cancellation cancellation, Function<TableState, Changed<TableState, Step>> how) {
        boolean alone = Transaction.of(cancellation) == null;
        Transaction.run(cancellation, transaction -> {
            if (alone) {
                // A lost attempt deletes its files, so there can be no second.
                transaction.readOnce();
            }
            // Even a table that has no name yet must pass through the log.
            transaction.willChange(rows.resource());
            rows.change(cancellation, before -> {
                if (before.shape() != shape) {
                    throw transaction.lose();
                }
                return how.apply(before);
            });
            return this;
        });
    }

    /** Fails with SQLSTATE 23505 if a row that a change has added repeats a key. */
    void checkKeys(TableState before, TableState after, QueryContext context) {
        if (!after.shape().keys.isEmpty()
                && after.nextId() > before.nextId()
                && !residence.checkKeys(before, after, context)) {
            KeyPasses.check(this, after, before.nextId(), context);
        }
    }

    /** An uncommitted state, with its transaction's blocks in a file if they have grown many. It notes that file. */
    TableState bounded(TableState state, List<StoredFile> written, QueryContext context) {
        TableState base = state.committed();
        if (state.parts().heapBytes - base.parts().heapBytes < MOST_UNCOMMITTED_BYTES) {
            return state;
        }
        PartRewrite rewrite = new PartRewrite(host.folder(), state, written, context);
        List<StoredPart> own = rewrite.run(state.parts().since(base.nextId()), PartRewrite.Goal.NO_BLOCKS);
        return state.stored(state.parts().before(base.nextId()).plus(own), state.deltaVersion());
    }

    @Override
    public Changed<TableState, Step> replay(
            TableState base, Changed<TableState, Step> own, TableState latest, Cancellation cancellation) {
        TableState mine = own.state();
        if (latest.revision() == base.revision()) {
            PartList parts = latest.parts().plus(mine.parts().since(base.nextId()));
            return new Changed<>(
                    mine.stored(parts, Math.max(mine.deltaVersion(), latest.deltaVersion())), own.changes());
        }
        TableChange change = TableChange.between(base, mine);
        if (latest.shape() != mine.shape()) {
            throw new SinterException("40001", "Another transaction has altered a table that this one changes");
        } else if (!latest.live().containsAll(change.removed())) {
            throw new SinterException(
                    "40001", "Another transaction has changed or deleted a row that this one changes or deletes");
        }
        TableState next = latest.apply(change.startingAt(latest.nextId()));
        return withContext(context -> {
            checkKeys(latest, next, context);
            return new Changed<>(next, own.changes());
        });
    }

    @Override
    public boolean needsSameRows(Step step) {
        return step.whole;
    }

    @Override
    public void hold(TableState state) {
        readers.add(state);
    }

    @Override
    public void release(TableState state) {
        readers.remove(state);
    }

    @Override
    public void abandon(Step step) {
        if (host.isSettled()) {
            readers.abandon(step.files);
        }
    }

    @Override
    public void published(TableState before, Changed<TableState, Step> after) {
        after.state().revision().base = null;
        residence.adopt(after.state());
        count(after.state());
    }

    /** Gives the committed rows other parts, or takes a change from the log. */
    void reform(UnaryOperator<TableState> how) {
        rows.maintain(new Cancellation(), state -> {
            TableState next = how.apply(state);
            next.revision().base = null;
            count(next);
            return next;
        });
    }

    private void count(TableState committed) {
        blocks.set(committed.parts().heapBytes);
    }

    void close() {
        rows.discard(TableState.empty(rows.latest().shape()));
        residence.close();
        blocks.release();
    }
}

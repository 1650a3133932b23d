package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.query.QueryContext;
import dev.sinter.table.IfExists;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.TableWriter;
import dev.sinter.transaction.Changed;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One statement's write to a table of a database. */
final class DatabaseWriter implements TableWriter, OrderedWrite {
    /** What the rows of the write are. */
    enum Mode {
        APPEND,
        OVERWRITE,
        /** An overwrite that counts the rows which it leaves out. */
        DELETE,
        /** As for {@link Table#changer}. */
        CHANGE,
        /** Ids alone. */
        REMOVE
    }

    private final TableStore store;
    private final TableShape shape;
    private final Mode mode;
    private final List<Sink> sinks = new ArrayList<>();
    private @Nullable QueryContext begun;
    private @Nullable StagedRows staged;
    private @Nullable LoadedCopy copy;

    DatabaseWriter(TableStore store, TableShape shape, Mode mode) {
        this.store = store;
        this.shape = shape;
        this.mode = mode;
    }

    @Override
    public String describe() {
        String how = mode == Mode.APPEND
                ? IfExists.APPEND.describe()
                : replaces() ? IfExists.REPLACE.describe() : "Mode: change";
        return "delta " + store.host.folder() + ", " + how;
    }

    private boolean replaces() {
        return mode == Mode.OVERWRITE || mode == Mode.DELETE;
    }

    @Override
    public synchronized boolean begin(QueryContext context) {
        begun = context;
        staged = new StagedRows(store.host.folder(), shape, context);
        return true;
    }

    private QueryContext context() {
        return Objects.requireNonNull(begun, "not begun");
    }

    private StagedRows staged() {
        return Objects.requireNonNull(staged, "not begun");
    }

    @Override
    public boolean keepsRowsHere() {
        return true;
    }

    @Override
    public OrderedWrite ordered() {
        return this;
    }

    @Override
    public synchronized int workers(int morsels, int threads) {
        if (morsels > 1
                && (replaces()
                        || (mode == Mode.APPEND && store.rows.latest().live().isEmpty()))) {
            copy = new LoadedCopy(store.residence, shape.schema, context());
        }
        return staged().workers(morsels, threads);
    }

    @Override
    public synchronized Share newShare() {
        Sink sink = new Sink(staged().newShare(), copy == null ? null : copy.newSink());
        sinks.add(sink);
        return sink;
    }

    @Override
    public BatchSink newSink() {
        return newShare();
    }

    @Override
    public void stop() {
        staged().stop();
    }

    @Override
    public synchronized long commit() {
        List<StoredPart> parts = staged().finish();
        IdBitmap gathered = IdBitmap.EMPTY;
        long count = 0;
        for (Sink sink : sinks) {
            gathered = gathered.plus(sink.removed.build());
            count += sink.count;
        }
        IdBitmap removed = gathered;
        if (parts.isEmpty() && removed.isEmpty() && !replaces()) {
            return count;
        }
        long[] replaced = {0};
        Transaction transaction = Transaction.of(context().cancellation());
        store.change(shape, context().cancellation(), before -> {
            if (!before.live().containsAll(removed)) {
                throw transaction != null
                        ? transaction.lose()
                        : new SinterException("40001", "Another transaction has changed or deleted the same row");
            }
            replaced[0] = before.live().size();
            Changed<TableState, TableStore.Step> changed = apply(before, replaces() ? before.live() : removed, parts);
            // From here on it is for the transaction to delete the files.
            staged = null;
            return changed;
        });
        return mode == Mode.DELETE ? replaced[0] - count : count;
    }

    private Changed<TableState, TableStore.Step> apply(TableState before, IdBitmap removed, List<StoredPart> parts) {
        TableChange change = TableChange.of(before.nextId(), removed, parts);
        TableState after = before.apply(change);
        if (copy != null && after.live().size() == change.added().size()) {
            copy.become(after, before.nextId());
            copy.close();
        }
        store.checkKeys(before, after, context());
        List<StoredFile> files = new ArrayList<>();
        for (StoredPart part : parts) {
            if (part instanceof StoredFile file) {
                files.add(file);
            }
        }
        return Changed.of(store.bounded(after, files, context()), new TableStore.Step(files, replaces()));
    }

    @Override
    public synchronized void abort() {
        sinks.clear();
        if (copy != null) {
            copy.close();
            copy = null;
        }
        StagedRows unused = staged;
        staged = null;
        if (unused != null) {
            unused.abort();
        }
    }

    /** Takes the ids out of one worker's rows, and hands on those that are to be appended. */
    private final class Sink implements Share {
        final IdBitmap.Builder removed = new IdBitmap.Builder();
        long count;
        private final Share target;
        private final @Nullable BatchSink copied;
        private @Nullable ColumnarBatch appended;

        Sink(Share target, @Nullable BatchSink copied) {
            this.target = target;
            this.copied = copied;
        }

        @Override
        public int nextMorsel(int end) {
            return target.nextMorsel(end);
        }

        @Override
        public void accept(int morsel, ColumnarBatch batch) {
            count += batch.size;
            if (mode == Mode.REMOVE || mode == Mode.CHANGE) {
                LongVector ids = (LongVector) batch.columns[mode == Mode.REMOVE ? 0 : shape.schema.size()];
                for (int row = 0; row < batch.size; row++) {
                    if (!ids.isNull(row)) {
                        removed.add(ids.values[row]);
                    }
                }
            }
            ColumnarBatch rows = mode == Mode.CHANGE ? appendedOf(batch) : batch;
            if (mode != Mode.REMOVE && rows.size > 0) {
                refuseNulls(rows);
                target.accept(morsel, rows);
                if (copied != null) {
                    copied.accept(morsel, rows);
                }
            }
        }

        private ColumnarBatch appendedOf(ColumnarBatch batch) {
            int width = shape.schema.size();
            BooleanVector appends = (BooleanVector) batch.columns[width + 1];
            int[] rows = new int[batch.size];
            int chosen = 0;
            for (int row = 0; row < batch.size; row++) {
                rows[chosen] = row;
                chosen += appends.values[row] && !appends.isNull(row) ? 1 : 0;
            }
            if (chosen == batch.size) {
                return new ColumnarBatch(Arrays.copyOf(batch.columns, width), chosen);
            }
            if (appended == null) {
                appended = ColumnarBatch.of(shape.schema.types(), chosen);
            }
            appended.clear();
            appended.appendRows(batch, rows, 0, chosen);
            return appended;
        }

        private void refuseNulls(ColumnarBatch batch) {
            for (int i = 0; i < shape.schema.size(); i++) {
                Field field = shape.schema.field(i);
                boolean[] nulls = batch.columns[i].nulls;
                for (int row = 0; nulls != null && !field.nullable() && row < batch.size; row++) {
                    if (nulls[row]) {
                        throw new SinterException("23502", "The column `" + field.name() + "` does not take NULL")
                                .named("NOT_NULL_ASSERT_VIOLATION");
                    }
                }
            }
        }

        @Override
        public void finish() {
            target.finish();
        }
    }
}

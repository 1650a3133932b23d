package dev.sinter.command;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.TableWriter;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands before the changer of a MERGE, and sees to it that no row of the target is matched twice. It also drops the
 * matches that change nothing. Ids lie close together, so it needs about a bit for each row of the table.
 */
final class SingleMatches implements TableWriter {
    private static final int PAGE_BITS = 12;
    private static final int PAGE_WORDS = (1 << PAGE_BITS) / Long.SIZE;
    private static final int PAGE_BYTES = PAGE_WORDS * Long.BYTES + 96;

    private final TableWriter changer;
    private final TableName target;
    private final boolean onlyRemoves;
    private final boolean forgives;
    private final Map<Long, long[]> seen = new HashMap<>();
    private MemoryBudget.@Nullable Reservation memory;

    /** If it {@code forgives}, a further match is dropped and is no error. */
    SingleMatches(TableWriter changer, TableName target, boolean onlyRemoves, boolean forgives) {
        this.changer = changer;
        this.target = target;
        this.onlyRemoves = onlyRemoves;
        this.forgives = forgives;
    }

    @Override
    public String describe() {
        return changer.describe();
    }

    @Override
    public boolean begin(QueryContext context) {
        memory = context.memory().reservation("the ids of the rows that MERGE has matched");
        return changer.begin(context);
    }

    @Override
    public @Nullable OrderedWrite ordered() {
        OrderedWrite ordered = changer.ordered();
        return ordered == null ? null : new Ordered(ordered);
    }

    @Override
    public BatchSink newSink() {
        return new Sink(changer.newSink());
    }

    @Override
    public long commit() {
        seen.clear();
        Objects.requireNonNull(memory).release();
        return changer.commit();
    }

    @Override
    public void abort() {
        changer.abort();
    }

    @Override
    public List<Path> paths() {
        return changer.paths();
    }

    @Override
    public boolean keepsRowsHere() {
        return changer.keepsRowsHere();
    }

    /** Notes a batch's ids, lists the rows that are to go on, and counts those. */
    private synchronized int select(ColumnarBatch batch, int[] rows) {
        LongVector ids = (LongVector) batch.columns[batch.columns.length - 2];
        ColumnVector appends = batch.columns[batch.columns.length - 1];
        long[] page = null;
        long pageNumber = 0;
        int count = 0;
        for (int row = 0; row < batch.size; row++) {
            if (!ids.isNull(row)) {
                long id = ids.values[row];
                if (page == null || id >> PAGE_BITS != pageNumber) {
                    pageNumber = id >> PAGE_BITS;
                    page = seen.computeIfAbsent(pageNumber, absent -> newPage());
                }
                int word = (int) (id >>> 6) & (PAGE_WORDS - 1);
                if ((page[word] & (1L << id)) != 0) {
                    if (forgives) {
                        continue;
                    }
                    throw target.error(
                            "21506",
                            "Several rows of the source match one row of " + target
                                    + ", so MERGE cannot tell how to change it; leave one source row for each key");
                }
                page[word] |= 1L << id;
            }
            if (!appends.isNull(row)) {
                rows[count++] = row;
            }
        }
        return count;
    }

    private long[] newPage() {
        Objects.requireNonNull(memory).grow(PAGE_BYTES);
        return new long[PAGE_WORDS];
    }

    private final class Sink implements OrderedWrite.Share {
        private final BatchSink next;
        private int[] rows = new int[0];
        private @Nullable ColumnarBatch kept;

        Sink(BatchSink next) {
            this.next = next;
        }

        @Override
        public void accept(int morsel, ColumnarBatch batch) {
            rows = rows.length < batch.size ? new int[batch.size] : rows;
            int count = select(batch, rows);
            ColumnarBatch changes =
                    onlyRemoves ? new ColumnarBatch(new ColumnVector[] {batch.columns[0]}, batch.size) : batch;
            if (count == batch.size) {
                next.accept(morsel, changes);
            } else if (count > 0) {
                kept = kept == null ? changes.emptyLike(count) : kept;
                kept.clear();
                kept.appendRows(changes, rows, 0, count);
                next.accept(morsel, kept);
            }
        }

        @Override
        public void finish() {
            next.finish();
        }

        @Override
        public int nextMorsel(int end) {
            return ((OrderedWrite.Share) next).nextMorsel(end);
        }
    }

    private final class Ordered implements OrderedWrite {
        private final OrderedWrite next;

        Ordered(OrderedWrite next) {
            this.next = next;
        }

        @Override
        public int workers(int morsels, int threads) {
            return next.workers(morsels, threads);
        }

        @Override
        public Share newShare() {
            return new Sink(next.newShare());
        }

        @Override
        public void stop() {
            next.stop();
        }
    }
}

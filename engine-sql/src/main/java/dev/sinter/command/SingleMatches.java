package dev.sinter.command;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Stands before the changer of a MERGE, and sees to it that no row of the target is matched twice. It also drops the
 * matches that change nothing. Ids lie close together, so it needs about a bit for each row of the table.
 */
final class SingleMatches implements GatedWriter.Gate {
    private static final int PAGE_BITS = 12;
    private static final int PAGE_WORDS = (1 << PAGE_BITS) / Long.SIZE;
    private static final int PAGE_BYTES = PAGE_WORDS * Long.BYTES + 96;

    private final TableName target;
    private final boolean onlyRemoves;
    private final boolean forgives;
    private final Map<Long, long[]> seen = new HashMap<>();
    private MemoryBudget.@Nullable Reservation memory;

    /** If it {@code forgives}, a further match is dropped and is no error. */
    SingleMatches(TableName target, boolean onlyRemoves, boolean forgives) {
        this.target = target;
        this.onlyRemoves = onlyRemoves;
        this.forgives = forgives;
    }

    @Override
    public void begin(QueryContext context) {
        memory = context.memory().reservation("the ids of the rows that MERGE has matched");
    }

    @Override
    public UnaryOperator<ColumnarBatch> newLane() {
        return new Lane();
    }

    @Override
    public void end() {
        seen.clear();
        Objects.requireNonNull(memory).release();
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
                                            + ", so MERGE cannot tell how to change it; leave one source row for each key")
                            .named("DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE");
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

    private final class Lane implements UnaryOperator<ColumnarBatch> {
        private int[] rows = new int[0];
        private @Nullable ColumnarBatch kept;

        @Override
        public ColumnarBatch apply(ColumnarBatch batch) {
            rows = rows.length < batch.size ? new int[batch.size] : rows;
            int count = select(batch, rows);
            ColumnarBatch changes =
                    onlyRemoves ? new ColumnarBatch(new ColumnVector[] {batch.columns[0]}, batch.size) : batch;
            if (count == batch.size) {
                return changes;
            }
            kept = kept == null ? changes.emptyLike(count) : kept;
            kept.clear();
            kept.appendRows(changes, rows, 0, count);
            return kept;
        }
    }
}

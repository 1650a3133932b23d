package dev.sinter.runtime.sort;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.plan.Limit;
import dev.sinter.query.QueryContext;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.GrowthPolicy;
import dev.sinter.vector.RowBytes;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's stable sort of any number of rows. It sorts in memory for as long as the budget allows, and otherwise
 * writes sorted runs to disk and merges them. {@link #add} the rows, {@link #sort()}, and call {@link #next()} until
 * that gives null; it is then empty, and may take rows again.
 */
public final class ExternalSorter implements AutoCloseable, GrowthPolicy {
    /** Rows that come one at a time are counted after so many, at the latest. */
    private static final int UNCOUNTED_ROWS = 32;

    /** So much is held even while others fill the budget, or runs would be of a few rows each. */
    private static final long MIN_RUN_BYTES = 1 << 18;

    private static final long OUTPUT_BYTES = 1 << 20;

    private final List<DataType> types;
    private final SortKeys keys;
    private final long limit;
    private final String holder;
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch output;
    private RowSorter sorter;
    private ColumnarBatch rows;
    private @Nullable ColumnarBatch spare;
    private @Nullable SortedRuns runs;
    private int[] order = {};
    private long reserved;
    private int position;

    /** How many places of {@link #order} are given out. */
    private int end;

    private boolean wide;

    /** Whether an array has grown since the rows were counted, which with large values takes only a few rows. */
    private boolean grew;

    /** {@code holder} names the operator in errors. */
    public ExternalSorter(List<DataType> types, SortKeys keys, String holder, QueryContext context) {
        this(types, keys, Limit.ALL, holder, context);
    }

    /** One that gives only the first {@code limit} rows. */
    ExternalSorter(List<DataType> types, SortKeys keys, long limit, String holder, QueryContext context) {
        this.types = types;
        this.keys = keys;
        this.limit = limit;
        this.holder = holder;
        this.context = context;
        this.memory = context.memory().reservation(holder);
        this.sorter = new RowSorter(keys, context.cancellation());
        this.rows = noRows();
        this.output = ColumnarBatch.of(types, 0);
    }

    /** Copies a batch's rows in. */
    public void add(ColumnarBatch batch) {
        rows.appendRange(batch, 0, batch.size);
        reserveOrSpill();
    }

    /** Copies a row in. */
    public void add(Value[] row) {
        rows.append(row);
        if (isTimeToCount()) {
            reserveOrSpill();
        }
    }

    /** The rows in memory. Whoever appends to them calls {@link #reserveOrSpill()}. */
    ColumnarBatch rows() {
        return rows;
    }

    boolean isTimeToCount() {
        return grew || rows.size % UNCOUNTED_ROWS == 0;
    }

    private ColumnarBatch noRows() {
        ColumnarBatch batch = ColumnarBatch.of(types, 0);
        for (ColumnVector column : batch.columns) {
            column.growBy(this);
        }
        return batch;
    }

    @Override
    public int grown(int length, long needed, int width) {
        grew = true;
        return ColumnVector.grown(length, needed);
    }

    /** Counts the rows in memory, or writes them as a run. Returns whether they are still there. */
    boolean reserveOrSpill() {
        grew = false;
        long used = RowBytes.used(rows);
        if (ValueLimits.isBulky(used, rows.size)) {
            spill();
            return false;
        }
        // The next rows may double the arrays, so that is asked for before it happens.
        long bytes = Math.max(rows.retainedBytes(), 2 * used)
                + (spare == null ? 0 : spare.retainedBytes())
                + sorter.bytesFor(rows.size);
        if (bytes <= reserved) {
            return true;
        }
        // A little more than is needed spares most calls the budget's lock.
        long wanted = bytes + bytes / 8;
        if (wanted <= Math.min(MIN_RUN_BYTES, context.memory().share() / 8)) {
            memory.resize(wanted);
        } else if (!memory.tryResize(wanted)) {
            spill();
            return false;
        }
        reserved = wanted;
        return true;
    }

    /** Sorts the rows in memory, of which there are more than the limit, and drops those past it. */
    void keepBest() {
        ColumnarBatch best = spare == null ? noRows() : spare;
        best.clear();
        best.appendRows(rows, sorter.sort(rows), 0, (int) limit);
        spare = rows;
        rows = best;
    }

    private void spill() {
        if (rows.size > 0) {
            if (runs == null) {
                runs = new SortedRuns(types, keys, limit, holder, context);
            }
            runs.write(rows, sorter.sort(rows));
        }
        forgetRows();
    }

    private void forgetRows() {
        rows = noRows();
        spare = null;
        order = new int[0];
        sorter = new RowSorter(keys, context.cancellation());
        reserved = 0;
        memory.release();
    }

    /** Ends the input. */
    public void sort() {
        sort(null);
    }

    /** Ends the input, of which the rows beyond a limit for each group may be dropped. */
    void sort(@Nullable GroupLimit groups) {
        if (runs != null) {
            spill();
            runs.startMerge();
        } else {
            order = sorter.sort(rows);
            position = 0;
            end = groups == null ? (int) Math.min(limit, rows.size) : groups.apply(rows, order, keys);
            wide = RowBytes.used(rows) / Math.max(ColumnarBatch.ROWS, rows.size) > OUTPUT_BYTES / ColumnarBatch.ROWS;
        }
    }

    /** The next rows in order, valid until the next call, or null after the last. */
    public @Nullable ColumnarBatch next() {
        if (runs != null) {
            ColumnarBatch merged = runs.next();
            if (merged == null) {
                close();
            }
            return merged;
        }
        int count = Math.min(ColumnarBatch.ROWS, end - position);
        if (count == 0) {
            rows.clear();
            position = 0;
            end = 0;
            return null;
        }
        if (wide) {
            count = RowBytes.fitting(rows, order, position, count, OUTPUT_BYTES);
        }
        output.clear();
        output.appendRows(rows, order, position, count);
        position += count;
        return output;
    }

    /** Forgets all rows, and frees their memory and files. */
    @Override
    public void close() {
        forgetRows();
        position = 0;
        end = 0;
        if (runs != null) {
            runs.close();
            runs = null;
        }
    }
}

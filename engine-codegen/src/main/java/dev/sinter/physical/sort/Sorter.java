package dev.sinter.physical.sort;

import dev.sinter.context.MemoryBudget;
import dev.sinter.context.QueryContext;
import dev.sinter.expression.SortOrder;
import dev.sinter.runtime.BatchWriter;
import dev.sinter.runtime.BlockingOperator;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One worker's rows of a sort. With a limit it is a top-N: whenever it holds twice the rows that are wanted it drops the
 * worse half, and from then on takes only rows that beat the last one kept.
 */
public final class Sorter extends BlockingOperator {
    private final SortKeys keys;
    private final long limit;
    private final long flip;
    private final @Nullable AtomicLong threshold;
    private final RowSorter sorter;
    private final MemoryBudget.Reservation memory;
    private final ColumnarBatch output;
    private final BatchWriter writer;
    private ColumnarBatch rows;
    private ColumnarBatch spare;
    /** Whether the row at {@code limit - 1} is the last of the best so far. */
    private boolean bounded;

    private long boundPrefix = Long.MAX_VALUE;
    private long[] prefixes = {};
    private int[] selection = {};
    private int[] order = {};
    private int position;

    /** {@code threshold} gets the first key's value in the last row kept, so that scans can drop worse rows. */
    Sorter(
            List<DataType> types,
            SortKeys keys,
            long limit,
            boolean partial,
            @Nullable AtomicLong threshold,
            QueryContext context) {
        super(partial);
        this.keys = keys;
        this.limit = limit;
        this.flip = keys.count() == 0 || keys.order(0).ascending() ? 0 : -1;
        this.threshold = threshold;
        this.sorter = new RowSorter(keys, context.cancellation());
        this.memory = context.memory().reservation("a sort");
        this.rows = ColumnarBatch.of(types, 0);
        this.spare = ColumnarBatch.of(types, 0);
        this.output = ColumnarBatch.of(types, 0);
        this.writer = new BatchWriter(types, context, this::add);
    }

    /** Where generated code writes its rows. */
    public BatchWriter writer() {
        return writer;
    }

    /** Whether a row whose first key is this integer, or has these sortable bits, may be among the best. */
    public boolean admits(long value) {
        return (value ^ flip) <= boundPrefix;
    }

    /** Whether a row whose first key is this string may be among the best. */
    public boolean admits(byte[] bytes, int offset, int length) {
        return admits(SortKeys.bytesPrefix(bytes, offset, length));
    }

    void add(Value[] row) {
        rows.append(row);
        if (rows.size % ColumnarBatch.ROWS == 0) {
            grew();
        }
    }

    private void add(ColumnarBatch batch) {
        if (bounded) {
            int count = selectBetter(batch);
            rows.appendRows(batch, selection, 0, count);
        } else {
            rows.appendRange(batch, 0, batch.size);
        }
        grew();
    }

    private void grew() {
        memory.resize(rows.retainedBytes() + spare.retainedBytes() + RowSorter.bytesFor(rows.size));
        if (rows.size / 2 > limit && (!bounded || rows.size >= 64)) {
            keepBest();
        }
    }

    private int selectBetter(ColumnarBatch batch) {
        if (prefixes.length < batch.size) {
            prefixes = new long[batch.size];
            selection = new int[batch.size];
        }
        keys.leadingPrefixes(batch, prefixes);
        int last = (int) limit - 1;
        int count = 0;
        for (int row = 0; row < batch.size; row++) {
            long prefix = prefixes[row];
            if (prefix <= boundPrefix && (prefix < boundPrefix || keys.compare(batch, row, rows, last, 0) < 0)) {
                selection[count++] = row;
            }
        }
        return count;
    }

    private void keepBest() {
        ColumnarBatch best = spare;
        best.clear();
        best.appendRows(rows, sorter.sort(rows), 0, (int) limit);
        spare = rows;
        rows = best;
        bounded = true;
        SortOrder first = keys.order(0);
        ColumnVector column = keys.column(rows, 0);
        if (column.isNull(rows.size - 1)) {
            boundPrefix = first.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
            return;
        }
        long value = SortKeys.prefix(column, rows.size - 1, 0);
        boundPrefix = first.ascending() ? value : ~value;
        if (threshold != null) {
            threshold.accumulateAndGet(value, first.ascending() ? Math::min : Math::max);
        }
    }

    @Override
    protected void startOutput() {
        order = sorter.sort(rows);
        position = 0;
    }

    @Override
    protected @Nullable ColumnarBatch nextOutput() {
        int count = (int) Math.min(ColumnarBatch.ROWS, Math.min(limit, rows.size) - position);
        if (count == 0) {
            rows.clear();
            bounded = false;
            boundPrefix = Long.MAX_VALUE;
            return null;
        }
        output.clear();
        output.appendRows(rows, order, position, count);
        position += count;
        return output;
    }

    @Override
    public void close() {
        memory.release();
    }
}

package dev.sinter.runtime.sort;

import dev.sinter.expression.SortOrder;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.BatchWriter;
import dev.sinter.runtime.BlockingOperator;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One worker's rows of a sort. With a limit it is a top-N: whenever it holds twice the rows that are wanted it drops the
 * worse half, and from then on takes only rows that beat the last one kept.
 */
public final class Sorter extends BlockingOperator implements Consumer<ColumnarBatch> {
    private final SortKeys keys;
    private final long limit;
    private final @Nullable GroupLimit groups;
    private final long flip;
    private final @Nullable AtomicLong threshold;
    private final ExternalSorter sorter;
    private final BatchWriter writer;
    /** Whether, of the rows in memory, the one at {@code limit - 1} is the last of the best so far. */
    private boolean bounded;

    private long boundPrefix = Long.MAX_VALUE;
    private long[] prefixes = {};
    private int[] selection = {};

    /** {@code threshold} gets the first key's value in the last row kept, so that scans can drop worse rows. */
    public Sorter(
            List<DataType> types,
            SortKeys keys,
            long limit,
            @Nullable GroupLimit groups,
            boolean partial,
            @Nullable AtomicLong threshold,
            QueryContext context) {
        super(partial);
        this.keys = keys;
        this.limit = limit;
        this.groups = groups;
        this.flip = keys.count() == 0 || keys.order(0).ascending() ? 0 : -1;
        this.threshold = threshold;
        this.sorter = new ExternalSorter(types, keys, limit, "a sort", context);
        this.writer = new BatchWriter(types, context, this);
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

    public void add(Value[] row) {
        sorter.rows().append(row);
        if (sorter.isTimeToCount()) {
            long start = meter().start();
            grew();
            meter().stop(start);
        }
    }

    @Override
    public void accept(ColumnarBatch batch) {
        long start = meter().start();
        ColumnarBatch rows = sorter.rows();
        if (bounded) {
            int count = selectBetter(batch);
            rows.appendRows(batch, selection, 0, count);
        } else {
            rows.appendRange(batch, 0, batch.size);
        }
        grew();
        meter().stop(start);
    }

    private void grew() {
        int size = sorter.rows().size;
        if (size / 2 > limit && (!bounded || size >= 64)) {
            keepBest();
        }
        // A bound's prefix stays true when its row has gone to disk.
        bounded &= sorter.reserveOrSpill();
    }

    private int selectBetter(ColumnarBatch batch) {
        if (prefixes.length < batch.size) {
            prefixes = new long[batch.size];
            selection = new int[batch.size];
        }
        keys.leadingPrefixes(batch, prefixes);
        ColumnarBatch rows = sorter.rows();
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
        sorter.keepBest();
        ColumnarBatch rows = sorter.rows();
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
        sorter.sort(groups);
    }

    @Override
    protected @Nullable ColumnarBatch nextOutput() {
        ColumnarBatch batch = sorter.next();
        if (batch == null) {
            bounded = false;
            boundPrefix = Long.MAX_VALUE;
        }
        return batch;
    }

    @Override
    public void close() {
        sorter.close();
    }
}

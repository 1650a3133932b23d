package dev.sinter.physical.scan;

import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PrepareContext;
import dev.sinter.plan.Range;
import dev.sinter.table.BatchSource;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DebugFlags;
import dev.sinter.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** The bigints of {@code range()}. */
public final class RangeExec extends ScanExec {
    private static final long MIN_MORSEL_ROWS = DebugFlags.MORSEL_ROWS;
    private static final long MAX_MORSELS = 1 << 16;

    /** In a huge range, so many morsels have each size from the smallest up, so that a LIMIT need not wait for a large one. */
    private static final int MORSELS_PER_DOUBLING = 64;

    private final Range range;
    private final long count;
    private final long morselRows;

    /** Where each of the smaller morsels starts, and then the first of the rest. */
    private final long[] starts;

    public RangeExec(Range range) {
        super(range.output(), range.facts());
        this.range = range;
        this.count = range.maxRows();
        this.morselRows = Math.max(MIN_MORSEL_ROWS, count / MAX_MORSELS + 1);
        int doublings = Long.numberOfLeadingZeros(MIN_MORSEL_ROWS) - Long.numberOfLeadingZeros(morselRows);
        this.starts = new long[doublings * MORSELS_PER_DOUBLING + 1];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + (MIN_MORSEL_ROWS << ((i - 1) / MORSELS_PER_DOUBLING));
        }
    }

    @Override
    public double rowCount() {
        return count;
    }

    @Override
    protected BatchSource open(PrepareContext driver) {
        return new BatchSource() {
            @Override
            public int morsels() {
                return (int) ((count - starts[starts.length - 1] - 1) / morselRows) + starts.length;
            }

            @Override
            public BatchIterator newIterator() {
                return new Reader();
            }
        };
    }

    @Override
    public Partitioning outputPartitioning() {
        return count <= morselRows ? Partitioning.Plain.SINGLE : new Partitioning.Clustered(output());
    }

    @Override
    public String describe() {
        return range.describe();
    }

    private final class Reader implements BatchIterator {
        private final LongVector ids = new LongVector(AtomicType.LONG, (int) Math.min(count, ColumnarBatch.ROWS));
        private final ColumnarBatch batch = new ColumnarBatch(new ColumnVector[] {ids}, 0);
        private long position;
        private long remaining;

        @Override
        public void open(int morsel) {
            int small = starts.length - 1;
            position = morsel < small ? starts[morsel] : starts[small] + (morsel - small) * morselRows;
            remaining = morsel < small ? starts[morsel + 1] - position : Math.min(morselRows, count - position);
        }

        @Override
        public @Nullable ColumnarBatch next() {
            int size = (int) Math.min(remaining, ColumnarBatch.ROWS);
            long step = range.step();
            long value = range.start() + position * step;
            long[] values = ids.values;
            for (int i = 0; i < size; i++, value += step) {
                values[i] = value;
            }
            position += size;
            remaining -= size;
            batch.setSize(size);
            return size == 0 ? null : batch;
        }
    }
}

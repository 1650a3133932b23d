package dev.sinter.database.table;

import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.Layout;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Guesses what a table's columns would take in memory, so that a load that cannot fit is seldom begun. Not thread-safe. */
final class ColumnWeights {
    /** A table whose parts take so small a share of the room is loaded without a look at its values. */
    private static final int SMALL_SHARE = 64;

    private static final int SAMPLED_VALUES = 1 << 16;

    final TableShape shape;

    /** The bytes for each row, or 0 if the column has not been sampled. */
    private final double[] widths;

    private long sampledAt;

    ColumnWeights(TableShape shape) {
        this.shape = shape;
        widths = new double[shape.schema.size()];
    }

    long bytesOf(TableStore store, TableState state, List<Integer> ordinals, long room, QueryContext context) {
        long rows = state.live().size();
        if (rows > 2 * sampledAt || 2 * rows < sampledAt) {
            Arrays.fill(widths, 0);
            sampledAt = rows;
        }
        List<Integer> unknown = new ArrayList<>(ordinals);
        unknown.removeIf(ordinal -> widths[ordinal] > 0);
        if (!unknown.isEmpty()) {
            long stored = Long.BYTES * rows * ordinals.size();
            for (StoredPart part : state.parts().since(0)) {
                stored += part.bytes();
            }
            if (stored < room / SMALL_SHARE) {
                return stored;
            }
            sample(store.scan(state, 0, unknown, List.of(), context), unknown);
        }
        double width = 0;
        for (int ordinal : ordinals) {
            width += widths[ordinal];
        }
        return (long) (width * (double) rows);
    }

    /** Notes that some columns did not fit in so many bytes. */
    void exceeded(List<Integer> ordinals, long rows, long room) {
        double least = 1.25 * (double) room / (double) Math.max(1, rows);
        double guessed = 0;
        for (int ordinal : ordinals) {
            widths[ordinal] = Math.max(widths[ordinal], 1);
            guessed += widths[ordinal];
        }
        for (int ordinal : ordinals) {
            widths[ordinal] *= Math.max(1.25, least / guessed);
        }
    }

    private void sample(BatchSource source, List<Integer> ordinals) {
        Sample[] samples = new Sample[ordinals.size()];
        Arrays.setAll(samples, i -> new Sample());
        int wanted = Math.max(ColumnarBatch.ROWS, SAMPLED_VALUES / samples.length);
        try (BatchIterator rows = source.newIterator()) {
            for (int morsel = source.morsels() / 2; samples[0].rows == 0 && morsel < source.morsels(); morsel++) {
                rows.open(morsel);
                for (ColumnarBatch batch = rows.next();
                        batch != null && samples[0].rows < wanted;
                        batch = rows.next()) {
                    for (int i = 0; i < samples.length; i++) {
                        samples[i].add(batch.columns[i], batch.size);
                    }
                }
            }
        }
        for (int i = 0; i < samples.length; i++) {
            widths[ordinals.get(i)] =
                    samples[i].width(shape.schema.field(ordinals.get(i)).type().layout());
        }
    }

    /** Some adjacent values of a column. */
    private static final class Sample {
        /** Each string sets the bit of its hash. */
        private final BitSet seen = new BitSet();

        private final Value value = new Value();
        private int rows;
        private long bytes;
        private long min = Long.MAX_VALUE;
        private long max = Long.MIN_VALUE;

        void add(ColumnVector column, int count) {
            rows += count;
            bytes += column.weigh(0, count);
            for (int row = 0; row < count; row++) {
                if (!column.isNull(row) && column.type.layout().isInteger()) {
                    min = Math.min(min, column.read(row, value).low);
                    max = Math.max(max, value.low);
                } else if (!column.isNull(row) && column instanceof BytesVector) {
                    seen.set(Math.floorMod(column.hash(row), 4 * SAMPLED_VALUES));
                }
            }
        }

        /** Integers are stored as their distances from the least, and strings that repeat as codes. */
        double width(Layout layout) {
            double plain = rows == 0 ? Long.BYTES : (double) bytes / rows;
            if (layout.isInteger()) {
                double range = (double) max - (double) min;
                return range < 0x1p8 ? 1 : range < 0x1p16 ? 2 : range < 0x1p32 ? 4 : 8;
            }
            return layout != Layout.BYTES ? plain : seen.cardinality() <= rows / 2 ? 2 : plain - Integer.BYTES;
        }
    }
}

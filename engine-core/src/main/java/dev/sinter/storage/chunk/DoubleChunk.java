package dev.sinter.storage.chunk;

import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.Ordering;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Doubles, as they are. */
final class DoubleChunk extends NumberChunk {
    private final double[] values;

    private DoubleChunk(double[] values, long @Nullable [] validity, long min, long max) {
        super(values.length, validity, min, max);
        this.values = values;
    }

    static DoubleChunk of(DoubleVector vector, long @Nullable [] validity) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < vector.size; row++) {
            if (!vector.isNull(row)) {
                long key = Ordering.sortableBits(vector.values[row]);
                min = Math.min(min, key);
                max = Math.max(max, key);
            }
        }
        return new DoubleChunk(Arrays.copyOf(vector.values, vector.size), validity, min, max);
    }

    @Override
    public void keys(int[] selection, int count, long[] out) {
        double[] in = values;
        for (int i = 0; i < count; i++) {
            out[i] = Ordering.sortableBits(in[selection[i]]);
        }
    }

    void decode(int from, int count, double[] out) {
        System.arraycopy(values, from, out, 0, count);
    }

    void gather(int[] selection, int from, int count, double[] out) {
        double[] in = values;
        for (int i = 0; i < count; i++) {
            out[i] = in[selection[from + i]];
        }
    }

    @Override
    long valueBytes() {
        return 8L * rows;
    }
}

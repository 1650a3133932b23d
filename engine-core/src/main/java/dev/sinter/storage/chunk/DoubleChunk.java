package dev.sinter.storage.chunk;

import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.Ordering;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Doubles, as they are. */
final class DoubleChunk extends NumberChunk {
    private final double[] values;

    private DoubleChunk(double[] values, long @Nullable [] validity, long[] zoneBounds) {
        super(values.length, validity, zoneBounds);
        this.values = values;
    }

    static DoubleChunk of(DoubleVector vector, long @Nullable [] validity) {
        long[] bounds = newZoneBounds(vector.size);
        for (int zone = 0; zone < bounds.length / 2; zone++) {
            bound(vector, zone, bounds);
        }
        return new DoubleChunk(Arrays.copyOf(vector.values, vector.size), validity, bounds);
    }

    private static void bound(DoubleVector vector, int zone, long[] bounds) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        int end = Math.min(vector.size, (zone + 1) * ZONE);
        for (int row = zone * ZONE; row < end; row++) {
            if (!vector.isNull(row)) {
                long key = Ordering.sortableBits(vector.values[row]);
                min = Math.min(min, key);
                max = Math.max(max, key);
            }
        }
        bounds[2 * zone] = min;
        bounds[2 * zone + 1] = max;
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

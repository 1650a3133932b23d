package dev.sinter.storage.chunk;

import dev.sinter.vector.FloatVector;
import dev.sinter.vector.Ordering;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Floats, as they are. */
final class FloatChunk extends NumberChunk {
    private final float[] values;

    private FloatChunk(float[] values, long @Nullable [] validity, long[] zoneBounds) {
        super(values.length, validity, zoneBounds);
        this.values = values;
    }

    static FloatChunk of(FloatVector vector, long @Nullable [] validity) {
        long[] bounds = newZoneBounds(vector.size);
        for (int zone = 0; zone < bounds.length / 2; zone++) {
            bound(vector, zone, bounds);
        }
        return new FloatChunk(Arrays.copyOf(vector.values, vector.size), validity, bounds);
    }

    private static void bound(FloatVector vector, int zone, long[] bounds) {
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
        float[] in = values;
        for (int i = 0; i < count; i++) {
            out[i] = Ordering.sortableBits(in[selection[i]]);
        }
    }

    void gather(int[] selection, int from, int count, float[] out) {
        float[] in = values;
        for (int i = 0; i < count; i++) {
            out[i] = in[selection[from + i]];
        }
    }

    @Override
    long valueBytes() {
        return 4L * rows;
    }
}

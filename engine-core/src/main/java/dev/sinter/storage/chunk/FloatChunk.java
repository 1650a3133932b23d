package dev.sinter.storage.chunk;

import dev.sinter.vector.FloatVector;
import dev.sinter.vector.Ordering;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Floats, as they are. */
final class FloatChunk extends NumberChunk {
    private final float[] values;

    private FloatChunk(float[] values, long @Nullable [] validity, long min, long max) {
        super(values.length, validity, min, max);
        this.values = values;
    }

    static FloatChunk of(FloatVector vector, long @Nullable [] validity) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < vector.size; row++) {
            if (!vector.isNull(row)) {
                long key = Ordering.sortableBits(vector.values[row]);
                min = Math.min(min, key);
                max = Math.max(max, key);
            }
        }
        return new FloatChunk(Arrays.copyOf(vector.values, vector.size), validity, min, max);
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

package dev.sinter.storage.chunk;

import dev.sinter.vector.Ordering;
import org.jspecify.annotations.Nullable;

/** Values that each have a key: a long that orders as they do. An integer is its own key. */
public abstract sealed class NumberChunk extends Chunk permits IntegerChunk, DoubleChunk, FloatChunk {
    /** The least key. It means nothing if every row is NULL. */
    public final long min;

    /** The greatest key, likewise. */
    public final long max;

    NumberChunk(int rows, long @Nullable [] validity, long min, long max) {
        super(rows, validity);
        this.min = min;
        this.max = max;
    }

    /** The number whose {@link Ordering#sortableBits} are {@code key}. */
    public static double toDouble(long key) {
        return Double.longBitsToDouble(key ^ ((key >> 63) >>> 1));
    }

    /** Writes the keys of the first {@code count} selected rows. A NULL's key is arbitrary. */
    public abstract void keys(int[] selection, int count, long[] out);
}

package dev.sinter.storage.chunk;

import dev.sinter.vector.Ordering;
import org.jspecify.annotations.Nullable;

/** Values that each have a key: a long that orders as they do. An integer is its own key. */
public abstract sealed class NumberChunk extends Chunk permits IntegerChunk, DoubleChunk, FloatChunk {
    /** So many adjacent rows have bounds of their own. */
    public static final int ZONE = 4096;

    /** The least key. It means nothing if every row is NULL. */
    public final long min;

    /** The greatest key, likewise. */
    public final long max;

    /** The least and the greatest key of each zone, side by side. */
    private final long[] zoneBounds;

    NumberChunk(int rows, long @Nullable [] validity, long[] zoneBounds) {
        super(rows, validity);
        this.zoneBounds = zoneBounds;
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int at = 0; at < zoneBounds.length; at += 2) {
            least = Math.min(least, zoneBounds[at]);
            greatest = Math.max(greatest, zoneBounds[at + 1]);
        }
        min = least;
        max = greatest;
    }

    NumberChunk(NumberChunk same) {
        this(same.rows, same.validity, same.zoneBounds);
    }

    static long[] newZoneBounds(int rows) {
        return new long[2 * ((rows + ZONE - 1) / ZONE)];
    }

    /** False only if the zone of a row has no key from {@code low} to {@code high}. */
    public final boolean mayHaveNear(int row, long low, long high) {
        int zone = row / ZONE;
        return Math.max(zoneBounds[2 * zone], low) <= Math.min(zoneBounds[2 * zone + 1], high);
    }

    /** The number whose {@link Ordering#sortableBits} are {@code key}. */
    public static double toDouble(long key) {
        return Double.longBitsToDouble(key ^ ((key >> 63) >>> 1));
    }

    /** Writes the keys of the first {@code count} selected rows. A NULL's key is arbitrary. */
    public abstract void keys(int[] selection, int count, long[] out);
}

package dev.sinter.storage.chunk;

/**
 * Integers of one stored width, and the loops over them.
 *
 * <p>The tests advance by arithmetic on a sign bit, since the JIT turns a conditional into a branch whenever earlier
 * queries made it look predictable. They index a selection, whose length is a power of two, through a mask, which
 * spares the bounds check. Adjacent rows start at a multiple of 64, and may be written up to a {@link #padded} count.
 */
public abstract sealed class PackedIntegers permits PackedBytes, PackedShorts, PackedInts, PackedLongs {
    static PackedIntegers of(long[] values, int count, long min, long max) {
        long span = max - min;
        if (span >>> 8 == 0) {
            return new PackedBytes(values, count, min, (int) span);
        }
        if (span >>> 16 == 0) {
            return new PackedShorts(values, count, min, (int) span);
        }
        return span >>> 32 == 0 ? new PackedInts(values, count, min) : new PackedLongs(values, count);
    }

    /** A count of rows, rounded up to whole words of a mask. */
    public static int padded(int count) {
        return (count + 63) & -64;
    }

    public abstract long get(int row);

    abstract long retainedBytes();

    abstract void decode(int from, int count, long[] out);

    abstract void decode(int from, int count, int[] out);

    abstract void gather(int[] selection, int from, int count, long[] out);

    abstract void gather(int[] selection, int from, int count, int[] out);

    /** Keeps the selected rows from {@code low} to {@code high}, which lie within the values' range. */
    public abstract int refineRange(int[] selection, int count, long low, long high);

    /** As {@link #refineRange}, of all the {@code count} rows that start at {@code from}. */
    public int selectRange(int from, int count, int[] selection, long low, long high) {
        return refineRange(selection, Selections.all(from, count, selection), low, high);
    }

    /** Keeps the selected rows for which bit {@code value - origin} is set. The bits cover the values' range. */
    public abstract int refineBits(int[] selection, int count, long[] bits, long origin);

    /** As {@link #refineBits}, of all the {@code count} rows that start at {@code from}. */
    public int selectBits(int from, int count, int[] selection, long[] bits, long origin) {
        return refineBits(selection, Selections.all(from, count, selection), bits, origin);
    }

    /** Whether {@link #maskRange} works, which takes several values in a word and a spare top bit in each. */
    public boolean canMaskRange() {
        return false;
    }

    /** Clears the bits of the rows that are not from {@code low} to {@code high}, which lie within the values' range. */
    public void maskRange(int from, int words, long[] mask, long low, long high) {
        throw new UnsupportedOperationException();
    }

    /** Whether {@link #maskBelow} works against these values. */
    public boolean canMaskBelow(PackedIntegers other) {
        return false;
    }

    /** Clears the bits of the rows in which {@code other} is not above this by at least {@code gap}, 0 or 1. */
    public void maskBelow(int from, int words, long[] mask, PackedIntegers other, int gap) {
        throw new UnsupportedOperationException();
    }
}

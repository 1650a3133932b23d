package dev.sinter.storage.chunk;

/**
 * Integers of one stored width, and the loops over them.
 *
 * <p>The tests advance by arithmetic on a sign bit, since the JIT turns a conditional into a branch whenever earlier
 * queries made it look predictable. They index a selection, whose length is a power of two, through a mask, which
 * spares the bounds check. The masks spell out a word's eight steps, since the JIT wraps even so short a loop in two more.
 * Adjacent rows start at a multiple of 64, and may be written up to a {@link #padded} count.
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
        return span >>> 32 == 0 ? new PackedInts(values, count, min, span) : new PackedLongs(values, count);
    }

    /** A count of rows, rounded up to whole words of a mask. */
    public static int padded(int count) {
        return (count + 63) & -64;
    }

    static int bit(long[] bits, int index) {
        return (int) (bits[index >>> 6] >>> index) & 1;
    }

    public abstract long get(int row);

    abstract long retainedBytes();

    abstract void decode(int from, int count, long[] out);

    abstract void decode(int from, int count, int[] out);

    abstract void gather(int[] selection, int from, int count, long[] out);

    abstract void gather(int[] selection, int from, int count, int[] out);

    /** Keeps the selected rows from {@code low} to {@code high}, which lie within the values' range. */
    public abstract int refineRange(int[] selection, int count, long low, long high);

    /** Keeps the selected rows for which bit {@code value - origin} is set. The bits cover the values' range. */
    public abstract int refineBits(int[] selection, int count, long[] bits, long origin);

    /** Clears the bits of the rows for which bit {@code value - origin} is clear. The bits cover the values' range. */
    public abstract void maskBits(int from, int words, long[] mask, long[] bits, long origin);

    /** As {@link #maskBits}, with a byte of 0 or 1 for each bit, which takes a third fewer instructions. */
    public abstract void maskFlags(int from, int words, long[] mask, byte[] flags, long origin);

    /** Whether {@link #maskRange} works, which for narrow values takes a spare top bit in each. */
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

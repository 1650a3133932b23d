package dev.sinter.storage.chunk;

/**
 * Integers of one stored width, and the loops over them.
 *
 * <p>The tests advance by arithmetic on a sign bit, since the JIT turns a conditional into a branch whenever earlier
 * queries made it look predictable. They index a selection, whose length is a power of two, through a mask, which
 * spares the bounds check. The masks spell out eight steps at a time, since the JIT wraps even so short a loop in two more.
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

    /** Keeps of the eight rows of a mask that start at {@code 8 * group} those whose bits are set in a byte. */
    static void retain(long[] mask, int group, long passing) {
        mask[group >>> 3] &= ~((passing ^ 0xFF) << (group << 3));
    }

    public abstract long get(int row);

    abstract long retainedBytes();

    abstract void decode(int from, int count, long[] out);

    /** Writes adjacent values, which must fit an int. */
    public abstract void decode(int from, int count, int[] out);

    /** Whether {@link #copyQuads} works. */
    public boolean hasQuads() {
        return false;
    }

    /** Copies {@code count} ints, each with the distances of four adjacent rows in its bytes. */
    public void copyQuads(int from, int count, int[] out) {
        throw new UnsupportedOperationException();
    }

    abstract void gather(int[] selection, int from, int count, long[] out);

    abstract void gather(int[] selection, int from, int count, int[] out);

    /** Keeps the selected rows from {@code low} to {@code high}, which lie within the values' range. */
    public abstract int refineRange(int[] selection, int count, long low, long high);

    /** Keeps the selected rows for which bit {@code value - origin} is set. The bits cover the values' range. */
    public abstract int refineBits(int[] selection, int count, long[] bits, long origin);

    /** Clears the bits of the rows for which bit {@code value - origin} is clear. The bits cover the values' range. */
    public abstract void maskBits(int from, int words, long[] mask, long[] bits, long origin);

    /** What a row costs in {@link #maskRange}. It is infinite where narrow values lack the spare top bit which that needs. */
    public abstract double rangeCycles();

    /**
     * Clears the bits of the rows that are not from {@code low} to {@code high}, which lie within the values' range; or, if
     * {@code flip} is -1 and not 0, of those that are.
     */
    public abstract void maskRange(int from, int words, long[] mask, long low, long high, long flip);

    /** The sum of the first {@code rows} values, which are all that there are. It wraps around. */
    public abstract long sum(int rows);

    /** Whether {@link #maskBelow} works against these values. */
    public boolean canMaskBelow(PackedIntegers other) {
        return false;
    }

    /** Clears the bits of the rows in which {@code other} is not above this by at least {@code gap}, 0 or 1. */
    public void maskBelow(int from, int words, long[] mask, PackedIntegers other, int gap) {
        throw new UnsupportedOperationException();
    }
}

package dev.sinter.storage.chunk;

/** Distances of up to 16 bits from a base, four to a long, because Java cannot read a {@code char[]} by words. */
final class PackedShorts extends PackedIntegers {
    private static final long ONES = 0x0001000100010001L;
    private static final long TOPS = ONES << 15;
    private static final long EVEN = 0x0000FFFF0000FFFFL;

    /** Multiplying by this moves the highest nibbles of the four lanes next to each other, one bit apart. */
    private static final long COLLECT = 0x0000200040008001L;

    private final long[] quads;
    private final long base;
    private final int span;

    PackedShorts(long[] values, int count, long base, int span) {
        long[] packed = new long[padded(count) / 4];
        int whole = count / 4;
        for (int i = 0; i < whole; i++) {
            packed[i] = (values[4 * i] - base)
                    | (values[4 * i + 1] - base) << 16
                    | (values[4 * i + 2] - base) << 32
                    | (values[4 * i + 3] - base) << 48;
        }
        for (int row = 4 * whole; row < count; row++) {
            packed[whole] |= (values[row] - base) << (row << 4);
        }
        this.quads = packed;
        this.base = base;
        this.span = span;
    }

    @Override
    public long get(int row) {
        return base + distance(quads, row);
    }

    @Override
    long retainedBytes() {
        return 8L * quads.length;
    }

    @Override
    void decode(int from, int count, long[] out) {
        long[] in = quads;
        long add = base;
        int first = from >>> 2;
        int length = (count + 3) >>> 2;
        for (int i = 0; i < length; i++) {
            long quad = in[first + i];
            out[4 * i] = add + (quad & 0xFFFF);
            out[4 * i + 1] = add + (quad >>> 16 & 0xFFFF);
            out[4 * i + 2] = add + (quad >>> 32 & 0xFFFF);
            out[4 * i + 3] = add + (quad >>> 48);
        }
    }

    @Override
    public void decode(int from, int count, int[] out) {
        long[] in = quads;
        int add = (int) base;
        int first = from >>> 2;
        int length = (count + 3) >>> 2;
        for (int i = 0; i < length; i++) {
            long quad = in[first + i];
            out[4 * i] = add + ((int) quad & 0xFFFF);
            out[4 * i + 1] = add + ((int) quad >>> 16);
            out[4 * i + 2] = add + ((int) (quad >>> 32) & 0xFFFF);
            out[4 * i + 3] = add + (int) (quad >>> 48);
        }
    }

    @Override
    void gather(int[] selection, int from, int count, long[] out) {
        long[] in = quads;
        long add = base;
        for (int i = 0; i < count; i++) {
            out[i] = add + distance(in, selection[from + i]);
        }
    }

    @Override
    void gather(int[] selection, int from, int count, int[] out) {
        long[] in = quads;
        int add = (int) base;
        for (int i = 0; i < count; i++) {
            out[i] = add + distance(in, selection[from + i]);
        }
    }

    /** A chunk has too few rows for either half of the total to carry. */
    @Override
    public long sum(int rows) {
        long halves = 0;
        for (long quad : quads) {
            halves += (quad & EVEN) + (quad >>> 16 & EVEN);
        }
        return base * rows + (halves & 0xFFFFFFFFL) + (halves >>> 32);
    }

    @Override
    public int refineRange(int[] selection, int count, long low, long high) {
        long[] in = quads;
        int first = (int) (low - base);
        int width = (int) (high - low) + 1;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            selection[kept & (selection.length - 1)] = row;
            kept += (((distance(in, row) - first) & 0xFFFF) - width) >>> 31;
        }
        return kept;
    }

    @Override
    public int refineBits(int[] selection, int count, long[] bits, long origin) {
        long[] in = quads;
        int add = (int) (base - origin);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            int index = add + distance(in, row);
            selection[kept & (selection.length - 1)] = row;
            kept += bit(bits, index);
        }
        return kept;
    }

    @Override
    public void maskBits(int from, int words, long[] mask, long[] bits, long origin) {
        long[] in = quads;
        int add = (int) (base - origin);
        for (int group = 0; group < 8 * words; group++) {
            retain(mask, group, eightBits(in, (from >>> 2) + 2 * group, bits, add));
        }
    }

    private static long eightBits(long[] in, int at, long[] bits, int add) {
        long first = in[at];
        long second = in[at + 1];
        return bit(bits, add + lane(first, 0))
                | bit(bits, add + lane(first, 1)) << 1
                | bit(bits, add + lane(first, 2)) << 2
                | bit(bits, add + lane(first, 3)) << 3
                | bit(bits, add + lane(second, 0)) << 4
                | bit(bits, add + lane(second, 1)) << 5
                | bit(bits, add + lane(second, 2)) << 6
                | bit(bits, add + lane(second, 3)) << 7;
    }

    @Override
    public double rangeCycles() {
        return span < 0x8000 ? 0.6 : Double.POSITIVE_INFINITY;
    }

    @Override
    public void maskRange(int from, int words, long[] mask, long low, long high, long flip) {
        long[] in = quads;
        // Adding these carries into a lane's top bit if it is at least low, and if it is above high.
        long reach = (0x8000 - (low - base)) * ONES;
        long exceed = (0x7FFF - (high - base)) * ONES;
        for (int word = 0; word < words; word++) {
            int at = (from >>> 2) + 16 * word;
            long inside = eightInside(in, at, reach, exceed)
                    | eightInside(in, at + 2, reach, exceed) << 8
                    | eightInside(in, at + 4, reach, exceed) << 16
                    | eightInside(in, at + 6, reach, exceed) << 24
                    | eightInside(in, at + 8, reach, exceed) << 32
                    | eightInside(in, at + 10, reach, exceed) << 40
                    | eightInside(in, at + 12, reach, exceed) << 48
                    | eightInside(in, at + 14, reach, exceed) << 56;
            mask[word] &= inside ^ flip;
        }
    }

    private static long eightInside(long[] in, int at, long reach, long exceed) {
        long first = in[at];
        long second = in[at + 1];
        return collect((first + reach) & ~(first + exceed), (second + reach) & ~(second + exceed));
    }

    @Override
    public boolean canMaskBelow(PackedIntegers other) {
        return other instanceof PackedShorts that
                && Math.abs((double) that.base - base) + Math.max(span, that.span) < 0x7000;
    }

    @Override
    public void maskBelow(int from, int words, long[] mask, PackedIntegers other, int gap) {
        PackedShorts that = (PackedShorts) other;
        long[] lower = quads;
        long[] upper = that.quads;
        long bias = (0x8000 + (that.base - base) - gap) * ONES;
        for (int word = 0; word < words; word++) {
            int at = (from >>> 2) + 16 * word;
            mask[word] &= eightBelow(lower, upper, at, bias)
                    | eightBelow(lower, upper, at + 2, bias) << 8
                    | eightBelow(lower, upper, at + 4, bias) << 16
                    | eightBelow(lower, upper, at + 6, bias) << 24
                    | eightBelow(lower, upper, at + 8, bias) << 32
                    | eightBelow(lower, upper, at + 10, bias) << 40
                    | eightBelow(lower, upper, at + 12, bias) << 48
                    | eightBelow(lower, upper, at + 14, bias) << 56;
        }
    }

    private static long eightBelow(long[] lower, long[] upper, int at, long bias) {
        return collect(upper[at] + bias - lower[at], upper[at + 1] + bias - lower[at + 1]);
    }

    /** The top bits of the eight lanes of two words, in order, as one byte. */
    private static long collect(long first, long second) {
        return (((first & TOPS) >>> 4 | (second & TOPS)) * COLLECT) >>> 56;
    }

    private static int lane(long quad, int lane) {
        return (int) (quad >>> (16 * lane)) & 0xFFFF;
    }

    private static int distance(long[] quads, int row) {
        return (int) (quads[row >>> 2] >>> (row << 4)) & 0xFFFF;
    }
}

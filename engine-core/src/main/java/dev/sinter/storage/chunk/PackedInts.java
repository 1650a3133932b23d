package dev.sinter.storage.chunk;

/** Distances of up to 32 bits from a base. */
final class PackedInts extends PackedIntegers {
    private static final long UNSIGNED = 0xFFFFFFFFL;

    private final int[] distances;
    private final long base;
    private final long span;

    PackedInts(long[] values, int count, long base, long span) {
        int[] packed = new int[padded(count)];
        for (int i = 0; i < count; i++) {
            packed[i] = (int) (values[i] - base);
        }
        this.distances = packed;
        this.base = base;
        this.span = span;
    }

    @Override
    public long get(int row) {
        return base + (distances[row] & UNSIGNED);
    }

    @Override
    long retainedBytes() {
        return 4L * distances.length;
    }

    @Override
    void decode(int from, int count, long[] out) {
        int[] in = distances;
        long add = base;
        for (int i = 0; i < count; i++) {
            out[i] = add + (in[from + i] & UNSIGNED);
        }
    }

    @Override
    void decode(int from, int count, int[] out) {
        // The JIT vectorises a loop over one array, but not one between two that might overlap.
        System.arraycopy(distances, from, out, 0, count);
        int add = (int) base;
        for (int i = 0; i < count; i++) {
            out[i] += add;
        }
    }

    @Override
    void gather(int[] selection, int from, int count, long[] out) {
        int[] in = distances;
        long add = base;
        for (int i = 0; i < count; i++) {
            out[i] = add + (in[selection[from + i]] & UNSIGNED);
        }
    }

    @Override
    void gather(int[] selection, int from, int count, int[] out) {
        int[] in = distances;
        int add = (int) base;
        for (int i = 0; i < count; i++) {
            out[i] = add + in[selection[from + i]];
        }
    }

    @Override
    public int refineRange(int[] selection, int count, long low, long high) {
        int[] in = distances;
        int first = (int) (low - base);
        long width = high - low + 1;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            int distance = in[row];
            selection[kept & (selection.length - 1)] = row;
            kept += (int) ((((distance - first) & UNSIGNED) - width) >>> 63);
        }
        return kept;
    }

    @Override
    public int refineBits(int[] selection, int count, long[] bits, long origin) {
        int[] in = distances;
        int add = (int) (base - origin);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            int index = add + in[row];
            selection[kept & (selection.length - 1)] = row;
            kept += bit(bits, index);
        }
        return kept;
    }

    @Override
    public void maskBits(int from, int words, long[] mask, long[] bits, long origin) {
        int[] in = distances;
        int add = (int) (base - origin);
        for (int word = 0; word < words; word++) {
            int at = from + 64 * word;
            mask[word] &= eightBits(in, at, bits, add)
                    | eightBits(in, at + 8, bits, add) << 8
                    | eightBits(in, at + 16, bits, add) << 16
                    | eightBits(in, at + 24, bits, add) << 24
                    | eightBits(in, at + 32, bits, add) << 32
                    | eightBits(in, at + 40, bits, add) << 40
                    | eightBits(in, at + 48, bits, add) << 48
                    | eightBits(in, at + 56, bits, add) << 56;
        }
    }

    private static long eightBits(int[] in, int at, long[] bits, int add) {
        return bit(bits, add + in[at])
                | bit(bits, add + in[at + 1]) << 1
                | bit(bits, add + in[at + 2]) << 2
                | bit(bits, add + in[at + 3]) << 3
                | bit(bits, add + in[at + 4]) << 4
                | bit(bits, add + in[at + 5]) << 5
                | bit(bits, add + in[at + 6]) << 6
                | bit(bits, add + in[at + 7]) << 7;
    }

    @Override
    public void maskFlags(int from, int words, long[] mask, byte[] flags, long origin) {
        int[] in = distances;
        int add = (int) (base - origin);
        for (int word = 0; word < words; word++) {
            int at = from + 64 * word;
            mask[word] &= eightFlags(in, at, flags, add)
                    | eightFlags(in, at + 8, flags, add) << 8
                    | eightFlags(in, at + 16, flags, add) << 16
                    | eightFlags(in, at + 24, flags, add) << 24
                    | eightFlags(in, at + 32, flags, add) << 32
                    | eightFlags(in, at + 40, flags, add) << 40
                    | eightFlags(in, at + 48, flags, add) << 48
                    | eightFlags(in, at + 56, flags, add) << 56;
        }
    }

    private static long eightFlags(int[] in, int at, byte[] flags, int add) {
        return flags[add + in[at]]
                | flags[add + in[at + 1]] << 1
                | flags[add + in[at + 2]] << 2
                | flags[add + in[at + 3]] << 3
                | flags[add + in[at + 4]] << 4
                | flags[add + in[at + 5]] << 5
                | flags[add + in[at + 6]] << 6
                | flags[add + in[at + 7]] << 7;
    }

    @Override
    public boolean canMaskRange() {
        return span <= Integer.MAX_VALUE;
    }

    @Override
    public void maskRange(int from, int words, long[] mask, long low, long high) {
        int[] in = distances;
        int first = (int) (low - base);
        int last = (int) (high - base);
        for (int word = 0; word < words; word++) {
            int at = from + 64 * word;
            mask[word] &= ~(eightOutside(in, at, first, last)
                    | eightOutside(in, at + 8, first, last) << 8
                    | eightOutside(in, at + 16, first, last) << 16
                    | eightOutside(in, at + 24, first, last) << 24
                    | eightOutside(in, at + 32, first, last) << 32
                    | eightOutside(in, at + 40, first, last) << 40
                    | eightOutside(in, at + 48, first, last) << 48
                    | eightOutside(in, at + 56, first, last) << 56);
        }
    }

    private static long eightOutside(int[] in, int at, int first, int last) {
        return outside(in[at], first, last)
                | outside(in[at + 1], first, last) << 1
                | outside(in[at + 2], first, last) << 2
                | outside(in[at + 3], first, last) << 3
                | outside(in[at + 4], first, last) << 4
                | outside(in[at + 5], first, last) << 5
                | outside(in[at + 6], first, last) << 6
                | outside(in[at + 7], first, last) << 7;
    }

    private static int outside(int distance, int first, int last) {
        return ((distance - first) | (last - distance)) >>> 31;
    }
}

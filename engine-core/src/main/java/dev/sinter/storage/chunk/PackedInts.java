package dev.sinter.storage.chunk;

import java.util.Arrays;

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
    public void decode(int from, int count, int[] out) {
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
    public long sum(int rows) {
        return base * rows + IntLoops.sumOfDistances(distances, rows, 0, span);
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
        for (int group = 0; group < 8 * words; group++) {
            retain(mask, group, eightBits(in, from + 8 * group, bits, add));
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
    public double rangeCycles() {
        return span <= Integer.MAX_VALUE ? 2 : Double.POSITIVE_INFINITY;
    }

    @Override
    public void maskRange(int from, int words, long[] mask, long low, long high, long flip) {
        int[] in = distances;
        int first = (int) (low - base);
        int last = (int) (high - base);
        long inverse = ~flip & 0xFF;
        int empty = flip == 0 ? rowsOutside(in, from, 64 * words, first, last) >>> 6 : 0;
        Arrays.fill(mask, 0, empty, 0);
        for (int group = 8 * empty; group < 8 * words; group++) {
            retain(mask, group, eightOutside(in, from + 8 * group, first, last) ^ inverse);
        }
    }

    /** Counts the rows before the first that is in a range. Where such rows are rare, a branch is the cheapest test. */
    private static int rowsOutside(int[] in, int from, int count, int first, int last) {
        int shift = Integer.MIN_VALUE - first;
        int limit = last + shift;
        for (int row = from; row < from + count; row++) {
            if (in[row] + shift <= limit) {
                return row - from;
            }
        }
        return count;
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

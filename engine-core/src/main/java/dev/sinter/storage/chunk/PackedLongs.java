package dev.sinter.storage.chunk;

import dev.sinter.SinterException;
import java.util.Arrays;

/** Integers too far apart to narrow, as they are. */
final class PackedLongs extends PackedIntegers {
    private final long[] values;

    PackedLongs(long[] values, int count) {
        this.values = new long[padded(count)];
        System.arraycopy(values, 0, this.values, 0, count);
    }

    @Override
    public long get(int row) {
        return values[row];
    }

    @Override
    long retainedBytes() {
        return 8L * values.length;
    }

    @Override
    void decode(int from, int count, long[] out) {
        System.arraycopy(values, from, out, 0, count);
    }

    @Override
    public void decode(int from, int count, int[] out) {
        throw tooWide();
    }

    @Override
    void gather(int[] selection, int from, int count, long[] out) {
        long[] in = values;
        for (int i = 0; i < count; i++) {
            out[i] = in[selection[from + i]];
        }
    }

    @Override
    void gather(int[] selection, int from, int count, int[] out) {
        throw tooWide();
    }

    @Override
    public long sum(int rows) {
        long sum = 0;
        for (long value : values) {
            sum += value;
        }
        return sum;
    }

    @Override
    public int refineRange(int[] selection, int count, long low, long high) {
        long[] in = values;
        long span = high - low;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            selection[kept & (selection.length - 1)] = row;
            kept += Selections.atMost(in[row] - low, span);
        }
        return kept;
    }

    @Override
    public int refineBits(int[] selection, int count, long[] bits, long origin) {
        throw tooWide();
    }

    @Override
    public void maskBits(int from, int words, long[] mask, long[] bits, long origin) {
        throw tooWide();
    }

    @Override
    public double rangeCycles() {
        return 3;
    }

    @Override
    public void maskRange(int from, int words, long[] mask, long low, long high, long flip) {
        long[] in = values;
        long span = high - low;
        int empty = flip == 0 ? rowsOutside(in, from, 64 * words, low, high) >>> 6 : 0;
        Arrays.fill(mask, 0, empty, 0);
        for (int word = empty; word < words; word++) {
            long inside = 0;
            for (int bit = 0; bit < 64; bit += 4) {
                int at = from + 64 * word + bit;
                long four = Selections.atMost(in[at] - low, span)
                        | Selections.atMost(in[at + 1] - low, span) << 1
                        | Selections.atMost(in[at + 2] - low, span) << 2
                        | Selections.atMost(in[at + 3] - low, span) << 3;
                inside |= four << bit;
            }
            mask[word] &= inside ^ flip;
        }
    }

    /** Counts the rows before the first that is in a range. Where such rows are rare, a branch is the cheapest test. */
    private static int rowsOutside(long[] in, int from, int count, long low, long high) {
        long shift = Long.MIN_VALUE - low;
        long limit = high + shift;
        for (int row = from; row < from + count; row++) {
            if (in[row] + shift <= limit) {
                return row - from;
            }
        }
        return count;
    }

    private static SinterException tooWide() {
        return SinterException.internal("a chunk spans more than 32 bits");
    }
}

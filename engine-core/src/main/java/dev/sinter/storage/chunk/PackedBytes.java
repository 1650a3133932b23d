package dev.sinter.storage.chunk;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Distances of up to 8 bits from a base. */
final class PackedBytes extends PackedIntegers {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long TOPS = ONES << 7;

    /** Multiplying by this moves the top bits of the eight bytes, in order, into the highest byte. */
    static final long COLLECT = 0x0002040810204081L;

    private static final long EVEN = 0x00FF00FF00FF00FFL;

    /** So many pairs of bytes add up to less than 2<sup>16</sup>. */
    private static final int WORDS_IN_A_SUM = 128;

    private final byte[] distances;
    private final long base;
    private final int span;

    PackedBytes(long[] values, int count, long base, int span) {
        byte[] packed = new byte[padded(count)];
        for (int i = 0; i < count; i++) {
            packed[i] = (byte) (values[i] - base);
        }
        this.distances = packed;
        this.base = base;
        this.span = span;
    }

    @Override
    public long get(int row) {
        return base + (distances[row] & 0xFF);
    }

    @Override
    long retainedBytes() {
        return distances.length;
    }

    @Override
    void decode(int from, int count, long[] out) {
        byte[] in = distances;
        long add = base;
        for (int i = 0; i < count; i++) {
            out[i] = add + (in[from + i] & 0xFFL);
        }
    }

    @Override
    public void decode(int from, int count, int[] out) {
        byte[] in = distances;
        int add = (int) base;
        for (int i = 0; i < count; i++) {
            out[i] = add + (in[from + i] & 0xFF);
        }
    }

    @Override
    public boolean hasQuads() {
        return true;
    }

    @Override
    public void copyQuads(int from, int count, int[] out) {
        ByteBuffer.wrap(distances).order(ByteOrder.nativeOrder()).asIntBuffer().get(from / 4, out, 0, count);
    }

    @Override
    public long sum(int rows) {
        long sum = base * rows;
        for (int from = 0; from < distances.length; from += 8 * WORDS_IN_A_SUM) {
            sum += sumOfWords(distances, from, Math.min(WORDS_IN_A_SUM, (distances.length - from) / 8));
        }
        return sum;
    }

    private static long sumOfWords(byte[] in, int from, int words) {
        long lanes = 0;
        for (int word = 0; word < words; word++) {
            long eight = (long) WORDS.get(in, from + 8 * word);
            lanes += (eight & EVEN) + (eight >>> 8 & EVEN);
        }
        return (lanes & 0xFFFF) + (lanes >>> 16 & 0xFFFF) + (lanes >>> 32 & 0xFFFF) + (lanes >>> 48);
    }

    @Override
    void gather(int[] selection, int from, int count, long[] out) {
        byte[] in = distances;
        long add = base;
        for (int i = 0; i < count; i++) {
            out[i] = add + (in[selection[from + i]] & 0xFFL);
        }
    }

    @Override
    void gather(int[] selection, int from, int count, int[] out) {
        byte[] in = distances;
        int add = (int) base;
        for (int i = 0; i < count; i++) {
            out[i] = add + (in[selection[from + i]] & 0xFF);
        }
    }

    @Override
    public int refineRange(int[] selection, int count, long low, long high) {
        byte[] in = distances;
        int first = (int) (low - base);
        int width = (int) (high - low) + 1;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            selection[kept & (selection.length - 1)] = row;
            kept += (((in[row] - first) & 0xFF) - width) >>> 31;
        }
        return kept;
    }

    @Override
    public int refineBits(int[] selection, int count, long[] bits, long origin) {
        byte[] in = distances;
        int add = (int) (base - origin);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            int index = add + (in[row] & 0xFF);
            selection[kept & (selection.length - 1)] = row;
            kept += bit(bits, index);
        }
        return kept;
    }

    @Override
    public void maskBits(int from, int words, long[] mask, long[] bits, long origin) {
        byte[] in = distances;
        int add = (int) (base - origin);
        for (int group = 0; group < 8 * words; group++) {
            retain(mask, group, eightBits(in, from + 8 * group, bits, add));
        }
    }

    private static long eightBits(byte[] in, int at, long[] bits, int add) {
        return bit(bits, add + (in[at] & 0xFF))
                | bit(bits, add + (in[at + 1] & 0xFF)) << 1
                | bit(bits, add + (in[at + 2] & 0xFF)) << 2
                | bit(bits, add + (in[at + 3] & 0xFF)) << 3
                | bit(bits, add + (in[at + 4] & 0xFF)) << 4
                | bit(bits, add + (in[at + 5] & 0xFF)) << 5
                | bit(bits, add + (in[at + 6] & 0xFF)) << 6
                | bit(bits, add + (in[at + 7] & 0xFF)) << 7;
    }

    @Override
    public double rangeCycles() {
        return span < 0x80 ? 0.4 : Double.POSITIVE_INFINITY;
    }

    @Override
    public void maskRange(int from, int words, long[] mask, long low, long high, long flip) {
        byte[] in = distances;
        // Adding these carries into a byte's top bit if it is at least low, and if it is above high.
        long reach = (0x80 - (low - base)) * ONES;
        long exceed = (0x7F - (high - base)) * ONES;
        for (int word = 0; word < words; word++) {
            int at = from + 64 * word;
            long inside = eightInside(in, at, reach, exceed)
                    | eightInside(in, at + 8, reach, exceed) << 8
                    | eightInside(in, at + 16, reach, exceed) << 16
                    | eightInside(in, at + 24, reach, exceed) << 24
                    | eightInside(in, at + 32, reach, exceed) << 32
                    | eightInside(in, at + 40, reach, exceed) << 40
                    | eightInside(in, at + 48, reach, exceed) << 48
                    | eightInside(in, at + 56, reach, exceed) << 56;
            mask[word] &= inside ^ flip;
        }
    }

    private static long eightInside(byte[] in, int at, long reach, long exceed) {
        long eight = (long) WORDS.get(in, at);
        return (((eight + reach) & ~(eight + exceed) & TOPS) * COLLECT) >>> 56;
    }
}

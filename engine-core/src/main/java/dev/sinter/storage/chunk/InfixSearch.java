package dev.sinter.storage.chunk;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * One worker's search of stored strings for the rows that may contain some bytes: those in which the first, the middle and the
 * last of them lie at the right distances. It reads the strings end to end, with SIMD instructions. The JIT uses those only where
 * all arrays have one index, so each block of text is first copied three times, each time from further on.
 */
public final class InfixSearch {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long TOPS = 0x8080808080808080L;
    private static final int BLOCK = 4096;
    private static final int STRIDE = 32;

    private final byte[] infix;
    private final byte[] firsts = new byte[BLOCK + STRIDE];
    private final byte[] middles = new byte[BLOCK];
    private final byte[] lasts = new byte[BLOCK];

    /** Which parts of a block, of {@link #STRIDE} bytes each, have a mark. */
    private final int[] marked = new int[BLOCK / STRIDE + 1];

    public InfixSearch(byte[] infix) {
        this.infix = infix;
    }

    /** Makes the mask of the rows that may contain the bytes, from row {@code from}, for which its first bit stands, up to {@code to}. */
    public void find(StringChunk strings, int from, int to, long[] mask) {
        Arrays.fill(mask, 0);
        int[] offsets = strings.offsets;
        int end = offsets[to] - (infix.length - 1);
        int row = from;
        for (int start = offsets[from], count; start < end; start += count) {
            count = Math.min(BLOCK, end - start);
            int middle = infix.length / 2;
            System.arraycopy(strings.data, start, firsts, 0, count);
            System.arraycopy(strings.data, start + middle, middles, 0, count);
            System.arraycopy(strings.data, start + infix.length - 1, lasts, 0, count);
            mark(firsts, middles, lasts, count, infix[0], infix[middle], infix[infix.length - 1]);
            Arrays.fill(firsts, count, count + STRIDE, (byte) 0);
            int parts = listMarked(firsts, (count + STRIDE - 1) / STRIDE, marked);
            row = noteRows(parts, start, offsets, row, from, mask);
        }
    }

    /** Sets the top bit of each of the first bytes where all three match, and clears it elsewhere. */
    private static void mark(byte[] firsts, byte[] middles, byte[] lasts, int count, int first, int middle, int last) {
        for (int i = 0; i < count; i++) {
            int differences = (firsts[i] ^ first) | (middles[i] ^ middle) | (lasts[i] ^ last);
            firsts[i] = (byte) ((differences - 1) & ~differences);
        }
    }

    private static int listMarked(byte[] marks, int parts, int[] marked) {
        int count = 0;
        for (int part = 0; part < parts; part++) {
            int at = STRIDE * part;
            long any = (word(marks, at) | word(marks, at + 8) | word(marks, at + 16) | word(marks, at + 24)) & TOPS;
            marked[count] = at;
            count += (int) ((any | -any) >>> 63);
        }
        return count;
    }

    /** Sets the bit of each mark's row, looking from {@code first} on, and returns the last such row. */
    private int noteRows(int parts, int start, int[] offsets, int first, int from, long[] mask) {
        int row = first;
        for (int part = 0; part < parts; part++) {
            int at = marked[part];
            long marks = tops(at) | tops(at + 8) << 8 | tops(at + 16) << 16 | tops(at + 24) << 24;
            for (; marks != 0; marks &= marks - 1) {
                int position = start + at + Long.numberOfTrailingZeros(marks);
                while (offsets[row + 1] <= position) {
                    row++;
                }
                mask[(row - from) >>> 6] |= 1L << (row - from);
            }
        }
        return row;
    }

    private long tops(int at) {
        return ((word(firsts, at) & TOPS) * PackedBytes.COLLECT) >>> 56;
    }

    private static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }
}

package dev.sinter.storage.chunk;

import java.util.Arrays;

/**
 * The two forms of a set of rows. A selection lists their positions in rising order, in an array whose length is a
 * power of two; a mask has one bit for each row of a window.
 */
public final class Selections {
    /** The most rows in a chunk. */
    public static final int MAX_ROWS = 1 << 16;

    private static final int[] IDENTITY = new int[MAX_ROWS];

    static {
        Arrays.setAll(IDENTITY, row -> row);
    }

    private Selections() {}

    /** The length of a mask for this many rows. */
    public static int words(int rows) {
        return (rows + 63) >>> 6;
    }

    /** The selection of every row, which must not be changed. */
    public static int[] identity() {
        return IDENTITY;
    }

    /** Whether a part of a selection, not empty, is adjacent rows that start at a multiple of 64. */
    static boolean isAlignedRun(int[] selection, int from, int count) {
        int first = selection[from];
        return ((first & 63) | (selection[from + count - 1] - first - (count - 1))) == 0;
    }

    /** Sets the first {@code rows} bits of a mask, at least one, and clears the rest of their last word. */
    public static void fill(long[] mask, int rows) {
        int words = words(rows);
        Arrays.fill(mask, 0, words, -1L);
        mask[words - 1] = -1L >>> -rows;
    }

    /** The number of bits that are set in the first words of a mask. */
    public static int count(long[] mask, int words) {
        int count = 0;
        for (int word = 0; word < words; word++) {
            count += Long.bitCount(mask[word]);
        }
        return count;
    }

    /** Keeps in a mask that starts at row {@code from} the rows whose own bit differs from those of {@code unwanted}, 0 or -1. */
    public static void retain(long[] mask, int words, int from, long[] bits, long unwanted) {
        for (int word = 0; word < words; word++) {
            mask[word] &= bits[(from >>> 6) + word] ^ unwanted;
        }
    }

    /** Lists the rows of a mask whose first bit stands for row {@code from}, in a selection with room for all. */
    public static void list(long[] mask, int words, int from, int[] selection) {
        int at = 0;
        for (int word = 0; word < words; word++) {
            long bits = mask[word];
            int first = from + 64 * word;
            int next = at;
            at += Long.bitCount(bits);
            // Writing four whether they are there or not spares most of the mispredicted branches.
            do {
                selection[next] = first + Long.numberOfTrailingZeros(bits);
                bits &= bits - 1;
                selection[next + 1] = first + Long.numberOfTrailingZeros(bits);
                bits &= bits - 1;
                selection[next + 2] = first + Long.numberOfTrailingZeros(bits);
                bits &= bits - 1;
                selection[next + 3] = first + Long.numberOfTrailingZeros(bits);
                bits &= bits - 1;
                next += 4;
            } while (bits != 0);
        }
    }

    /** As {@link #list}, for a mask with few clear bits: it copies whole runs of rows. */
    public static void listRuns(long[] mask, int words, int from, int[] selection) {
        int at = 0;
        int runStart = from;
        for (int word = 0; word < words; word++) {
            for (long gaps = ~mask[word]; gaps != 0; gaps &= gaps - 1) {
                int gap = from + 64 * word + Long.numberOfTrailingZeros(gaps);
                System.arraycopy(IDENTITY, runStart, selection, at, gap - runStart);
                at += gap - runStart;
                runStart = gap + 1;
            }
        }
        System.arraycopy(IDENTITY, runStart, selection, at, from + 64 * words - runStart);
    }

    /** Keeps the selected rows whose own bit differs from {@code unwanted}, 0 or 1. */
    public static int refine(int[] selection, int count, long[] bits, int unwanted) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = selection[i];
            selection[kept & (selection.length - 1)] = row;
            kept += ((int) (bits[row >>> 6] >>> row) & 1) ^ unwanted;
        }
        return kept;
    }

    /** 1 if {@code value} is at most {@code limit}, both taken as unsigned, and otherwise 0; with no branch. */
    public static int atMost(long value, long limit) {
        return (int) (((~value | limit) & ((value ^ limit) | ~(limit - value))) >>> 63);
    }
}

package dev.sinter.storage.chunk;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of an ascending chunk whose values are in a bitmap, at a cost for each such value and not for each row. So a
 * join with a table that is in the order of its key hardly reads that key.
 *
 * <pre>
 * rows       7 7 7 9 10 10
 * present    1 0 1 1           for 7, 8, 9 and 10
 * lastRows   2 3 5             the rank of a value among those present says which is its own
 * </pre>
 */
public final class RunIndex {
    private static final int MIN_ROWS = 1024;
    private static final int MAX_BITS_PER_ROW = 8;

    private final long min;
    private final long[] present;

    /** The number of values before each word of {@link #present}. */
    private final char[] ranks;

    /** The last row of each value, after one for row -1. Empty if each value has one row. */
    private final char[] lastRows;

    private RunIndex(long[] values, int rows, boolean distinct) {
        min = values[0];
        present = new long[(int) ((values[rows - 1] - min) >>> 6) + 1];
        mark(values, rows, min, present);
        ranks = new char[present.length];
        int count = 0;
        for (int word = 0; word < present.length; word++) {
            ranks[word] = (char) count;
            count += Long.bitCount(present[word]);
        }
        lastRows = distinct ? new char[0] : lastRows(values, rows, count);
    }

    /** The index of some ascending values, or null if they are too few or too far apart. */
    static @Nullable RunIndex of(long[] values, int rows, boolean distinct) {
        long span = values[rows - 1] - values[0];
        boolean pays = rows >= MIN_ROWS && span > 0 && span < (long) MAX_BITS_PER_ROW * rows;
        return pays ? new RunIndex(values, rows, distinct) : null;
    }

    private static void mark(long[] values, int rows, long min, long[] present) {
        for (int row = 0; row < rows; row++) {
            int distance = (int) (values[row] - min);
            present[distance >>> 6] |= 1L << distance;
        }
    }

    private static char[] lastRows(long[] values, int rows, int count) {
        char[] lastRows = new char[count + 1];
        lastRows[0] = Character.MAX_VALUE;
        int rank = 1;
        for (int row = 0; row < rows - 1; row++) {
            lastRows[rank] = (char) row;
            rank += (int) ((values[row] - values[row + 1]) >>> 63);
        }
        lastRows[count] = (char) (rows - 1);
        return lastRows;
    }

    /** The length of an array for {@link #intersect}. */
    public int words() {
        return present.length;
    }

    /** Notes in {@code found} the values for which bit {@code value - origin} is set, and counts them. The bits cover them. */
    public int intersect(long[] bits, long origin, long[] found) {
        int offset = (int) (min - origin);
        int first = offset >>> 6;
        int count = 0;
        for (int word = 0; word < present.length; word++) {
            long above = bits[Math.min(first + word + 1, bits.length - 1)];
            found[word] = present[word] & (bits[first + word] >>> offset | above << 1 << ~offset);
            count += Long.bitCount(found[word]);
        }
        return count;
    }

    /** Makes the mask of the rows that have the values found. It needs a bit for each row and one more. */
    public void rowsOf(long[] found, long[] mask) {
        Arrays.fill(mask, 0);
        if (lastRows.length == 0) {
            markRows(found, mask);
        } else {
            markEdges(found, mask);
            fillBetweenEdges(mask);
        }
    }

    private void markRows(long[] found, long[] mask) {
        for (int word = 0; word < present.length; word++) {
            for (long left = found[word]; left != 0; left &= left - 1) {
                int row = rank(word, left);
                mask[row >>> 6] |= 1L << row;
            }
        }
    }

    /** Flips the bits of each run's first row and of the row after it. */
    private void markEdges(long[] found, long[] mask) {
        for (int word = 0; word < present.length; word++) {
            for (long left = found[word]; left != 0; left &= left - 1) {
                int rank = rank(word, left);
                int first = (lastRows[rank] + 1) & Character.MAX_VALUE;
                int end = lastRows[rank + 1] + 1;
                mask[first >>> 6] ^= 1L << first;
                mask[end >>> 6] ^= 1L << end;
            }
        }
    }

    /** The number of values below the one that the lowest of some bits of a word stands for. */
    private int rank(int word, long bits) {
        return ranks[word] + Long.bitCount(present[word] & ~bits & (bits - 1));
    }

    /** Sets each bit to the parity of the bits up to it. */
    private static void fillBetweenEdges(long[] mask) {
        long inside = 0;
        for (int word = 0; word < mask.length; word++) {
            long bits = mask[word];
            bits ^= bits << 1;
            bits ^= bits << 2;
            bits ^= bits << 4;
            bits ^= bits << 8;
            bits ^= bits << 16;
            bits ^= bits << 32;
            mask[word] = bits ^ inside;
            inside ^= bits >> 63;
        }
    }

    long retainedBytes() {
        return 80 + 10L * present.length + 2L * lastRows.length;
    }
}

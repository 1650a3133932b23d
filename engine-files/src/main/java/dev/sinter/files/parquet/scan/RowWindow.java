package dev.sinter.files.parquet.scan;

import dev.sinter.files.format.RowMask;
import dev.sinter.table.ScanFilter;
import java.util.Arrays;

/** Adjacent rows of a row group, which lie in one page of each column, and those of them that are still wanted. */
final class RowWindow {
    /** The most rows: a power of two. */
    static final int ROWS = 2048;

    private static final int[] IDENTITY = new int[ROWS];

    static {
        for (int i = 0; i < ROWS; i++) {
            IDENTITY[i] = i;
        }
    }

    /** The first row's position in its group. */
    long start;

    int rows;
    /** The first {@link #count} are the wanted rows, counted from {@link #start}, in rising order. */
    final int[] selection = IDENTITY.clone();

    int count;
    /** Room for a test's outcomes. */
    final byte[] passes = new byte[ROWS];

    /** While a mask is applied, the row after the last that it has dropped. */
    private int undecided;

    void moveTo(long firstRow, int length) {
        if (count != rows) {
            System.arraycopy(IDENTITY, 0, selection, 0, rows);
        }
        start = firstRow;
        rows = length;
        count = length;
    }

    boolean isWhole() {
        return count == rows;
    }

    /** Keeps the wanted rows for which {@link #passes}, which has an outcome for each of them, holds 1. */
    void keepPassing() {
        int[] wanted = selection;
        byte[] outcomes = passes;
        int kept = 0;
        for (int i = 0, end = count; i < end; i++) {
            wanted[kept & (wanted.length - 1)] = wanted[i];
            kept += outcomes[i];
        }
        count = kept;
    }

    /** Drops the wanted rows that a mask has, in a group whose first row has a position. */
    void drop(RowMask deleted, long groupStart) {
        long first = groupStart + start;
        if (isWhole()) {
            dropFromWhole(deleted, first);
        } else {
            Arrays.fill(passes, 0, rows, (byte) 1);
            deleted.forEach(first, first + rows, position -> passes[(int) (position - first)] = 0);
            keepCodes(IDENTITY, passes);
        }
    }

    /** Most masks are sparse, so the rows between two that are dropped move together. */
    private void dropFromWhole(RowMask deleted, long first) {
        count = 0;
        undecided = 0;
        deleted.forEach(first, first + rows, position -> keepUpTo((int) (position - first)));
        keepUpTo(rows);
    }

    private void keepUpTo(int dropped) {
        System.arraycopy(IDENTITY, undecided, selection, count, dropped - undecided);
        count += dropped - undecided;
        undecided = dropped + 1;
    }

    /** Keeps the wanted rows whose number, which is not negative, is below a limit. */
    void keepBelow(int[] numbers, int limit) {
        int[] wanted = selection;
        int kept = 0;
        for (int i = 0, end = count; i < end; i++) {
            int row = wanted[i];
            wanted[kept] = row;
            kept += (numbers[row] - limit) >>> 31;
        }
        count = kept;
    }

    /** Keeps the wanted rows whose code has the outcome 1. */
    void keepCodes(int[] codes, byte[] outcomes) {
        int[] wanted = selection;
        int kept = 0;
        for (int i = 0, end = count; i < end; i++) {
            int row = wanted[i];
            wanted[kept & (wanted.length - 1)] = row;
            kept += outcomes[codes[row]];
        }
        count = kept;
    }

    /** Keeps the wanted rows whose value, of which each has one, is in a bitmap that is not empty. */
    void keepBits(long[] values, ScanFilter.Bitmap bitmap) {
        int[] wanted = selection;
        long[] bits = bitmap.bits();
        long min = bitmap.min();
        long span = bitmap.max() - min;
        int kept = 0;
        for (int i = 0, end = count; i < end; i++) {
            wanted[kept] = wanted[i];
            kept += bitAt(values[i] - min, span, bits);
        }
        count = kept;
    }

    /** The bit at an offset, or 0 if that is not from 0 to {@code span}; with no branch. */
    static int bitAt(long offset, long span, long[] bits) {
        long inside = ~(offset | (span - offset)) >> 63;
        return (int) (bits[(int) ((offset & inside) >>> 6)] >>> offset & inside) & 1;
    }
}

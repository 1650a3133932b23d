package dev.sinter.storage.chunk;

import org.jspecify.annotations.Nullable;

/**
 * Integers, or a string column's dictionary codes, as distances from their minimum in the fewest bytes that hold them.
 * The slot of a NULL holds one of the other values, so that tests and lookups need not avoid it.
 */
public final class IntegerChunk extends NumberChunk {
    public final PackedIntegers values;

    /** Whether no row is NULL or less than the one before it. */
    public final boolean ascending;

    /** Whether the rows are ascending and all differ. */
    public final boolean strictlyAscending;

    private IntegerChunk(long[] integers, int rows, long @Nullable [] validity, long min, long max) {
        super(rows, validity, min, max);
        values = PackedIntegers.of(integers, rows, min, max);
        int row = 1;
        while (row < rows && integers[row - 1] < integers[row]) {
            row++;
        }
        strictlyAscending = validity == null && row == rows;
        while (row < rows && integers[row - 1] <= integers[row]) {
            row++;
        }
        ascending = validity == null && row == rows;
    }

    /** Packs the first {@code rows} integers, whose NULL slots it overwrites. */
    public static IntegerChunk of(long[] integers, int rows, long @Nullable [] validity) {
        if (validity != null) {
            fillNulls(integers, rows, validity);
        }
        long min = integers[0];
        long max = min;
        for (int row = 1; row < rows; row++) {
            min = Math.min(min, integers[row]);
            max = Math.max(max, integers[row]);
        }
        return new IntegerChunk(integers, rows, validity, min, max);
    }

    @Override
    public void keys(int[] selection, int count, long[] out) {
        if (Selections.isAlignedRun(selection, 0, count)) {
            values.decode(selection[0], count, out);
        } else {
            values.gather(selection, 0, count, out);
        }
    }

    /** Every row's value, in an array that may be a little longer. */
    public long[] toArray() {
        long[] all = new long[PackedIntegers.padded(rows)];
        values.decode(0, rows, all);
        return all;
    }

    @Override
    long valueBytes() {
        return values.retainedBytes();
    }

    private static void fillNulls(long[] integers, int rows, long[] validity) {
        long filler = 0;
        for (int word = 0; word < validity.length; word++) {
            if (validity[word] != 0) {
                filler = integers[64 * word + Long.numberOfTrailingZeros(validity[word])];
                break;
            }
        }
        for (int row = 0; row < rows; row++) {
            long valid = -(validity[row >>> 6] >>> row & 1);
            integers[row] = (integers[row] & valid) | (filler & ~valid);
        }
    }
}

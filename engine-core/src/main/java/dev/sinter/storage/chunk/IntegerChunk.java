package dev.sinter.storage.chunk;

import org.jspecify.annotations.Nullable;

/**
 * Integers, or a string column's dictionary codes, as distances from their minimum in the fewest bytes that hold them.
 * The slot of a NULL holds one of the other values, so that tests and lookups need not avoid it.
 */
public final class IntegerChunk extends NumberChunk {
    private static final int FEWEST_SEARCHED = 1024;

    public final PackedIntegers values;

    /** Whether no row is NULL or less than the one before it. */
    public final boolean ascending;

    /** Whether the rows are ascending and all differ. */
    public final boolean strictlyAscending;

    /** Present if the rows are ascending, many, and close together. */
    public final @Nullable RunIndex runs;

    /** Present if the chunk was made {@link #searchable}. */
    public final @Nullable RowOrder order;

    private IntegerChunk(IntegerChunk same) {
        super(same);
        values = same.values;
        ascending = false;
        strictlyAscending = false;
        runs = null;
        order = new RowOrder(same);
    }

    private IntegerChunk(long[] integers, int rows, long @Nullable [] validity, long[] zoneBounds) {
        super(rows, validity, zoneBounds);
        values = PackedIntegers.of(integers, rows, min, max);
        int rising = validity == null ? endOfRise(integers, rows) : 0;
        strictlyAscending = rising == rows;
        ascending = validity == null && neverFalls(integers, rising, rows);
        runs = ascending ? RunIndex.of(integers, rows, strictlyAscending) : null;
        order = null;
    }

    private static int endOfRise(long[] integers, int rows) {
        int row = 1;
        while (row < rows && integers[row - 1] < integers[row]) {
            row++;
        }
        return row;
    }

    private static boolean neverFalls(long[] integers, int from, int rows) {
        int row = from;
        while (row < rows && integers[row - 1] <= integers[row]) {
            row++;
        }
        return row == rows;
    }

    /** Packs the first {@code rows} integers, whose NULL slots it overwrites. */
    public static IntegerChunk of(long[] integers, int rows, long @Nullable [] validity) {
        if (validity != null) {
            fillNulls(integers, rows, validity);
        }
        long[] bounds = newZoneBounds(rows);
        for (int zone = 0; zone < bounds.length / 2; zone++) {
            bound(integers, Math.min(rows, (zone + 1) * ZONE), zone, bounds);
        }
        return new IntegerChunk(integers, rows, validity, bounds);
    }

    private static void bound(long[] integers, int end, int zone, long[] bounds) {
        long min = integers[zone * ZONE];
        long max = min;
        for (int row = zone * ZONE + 1; row < end; row++) {
            long value = integers[row];
            if (value < min) {
                min = value;
            }
            if (value > max) {
                max = value;
            }
        }
        bounds[2 * zone] = min;
        bounds[2 * zone + 1] = max;
    }

    @Override
    public void keys(int[] selection, int count, long[] out) {
        if (Selections.isAlignedRun(selection, 0, count)) {
            values.decode(selection[0], count, out);
        } else {
            values.gather(selection, 0, count, out);
        }
    }

    /** The number of rows, which must be {@link #ascending}, whose value is at most this one. */
    public int rowsUpTo(long value) {
        int low = 0;
        int high = rows;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (values.get(middle) <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The same values, with an {@link #order} if they are many and do not ascend. */
    public IntegerChunk searchable() {
        return ascending || order != null || rows < FEWEST_SEARCHED ? this : new IntegerChunk(this);
    }

    /** Every row's value, in an array that may be a little longer. */
    public long[] toArray() {
        long[] all = new long[PackedIntegers.padded(rows)];
        values.decode(0, rows, all);
        return all;
    }

    @Override
    long valueBytes() {
        return values.retainedBytes()
                + (runs == null ? 0 : runs.retainedBytes())
                + (order == null ? 0 : order.retainedBytes());
    }

    private static void fillNulls(long[] integers, int rows, long[] validity) {
        long filler = 0;
        for (int word = 0; word < validity.length; word++) {
            if (validity[word] != 0) {
                filler = integers[64 * word + Long.numberOfTrailingZeros(validity[word])];
                break;
            }
        }
        for (int word = 0; word < validity.length; word++) {
            long inside = -1L >>> Math.max(0, 64 * (word + 1) - rows);
            fill(integers, 64 * word, ~validity[word] & inside, filler);
        }
    }

    private static void fill(long[] integers, int first, long places, long filler) {
        for (long left = places; left != 0; left &= left - 1) {
            integers[first + Long.numberOfTrailingZeros(left)] = filler;
        }
    }
}

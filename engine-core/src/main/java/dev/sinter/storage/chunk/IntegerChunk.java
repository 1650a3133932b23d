package dev.sinter.storage.chunk;

import java.util.Arrays;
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

    /** The rows in the order of their values, if the chunk was made {@link #searchable}. */
    private final char @Nullable [] order;

    private IntegerChunk(IntegerChunk same, char[] order) {
        super(same);
        values = same.values;
        ascending = false;
        strictlyAscending = false;
        runs = null;
        this.order = order;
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

    /** The same values, with two bytes more for each row if that makes {@link #firstRowWith} a search. */
    public IntegerChunk searchable() {
        if (ascending || order != null || rows < FEWEST_SEARCHED) {
            return this;
        }
        long[] keys = toArray();
        // A value's leading bits and its row share a long. Values that those bits do not tell apart are too few to
        // matter.
        for (int row = 0; row < rows; row++) {
            keys[row] = leadingBits(keys[row]) << Character.SIZE | row;
        }
        Arrays.sort(keys, 0, rows);
        char[] sorted = new char[rows];
        for (int i = 0; i < rows; i++) {
            sorted[i] = (char) keys[i];
        }
        return new IntegerChunk(this, sorted);
    }

    private long leadingBits(long value) {
        return (value - min) >>> Math.max(0, Character.SIZE + 1 - Long.numberOfLeadingZeros(max - min));
    }

    /** No row before this one has a value, which is within the chunk's bounds. */
    public int firstRowWith(long value) {
        if (order == null) {
            return 0;
        }
        int first = countBelow(order, leadingBits(value));
        return leadingBits(values.get(order[first])) == leadingBits(value) ? order[first] : rows;
    }

    /** No row from this one on has a value, which is within the chunk's bounds. */
    public int endOfRowsWith(long value) {
        return order == null ? rows : order[countBelow(order, leadingBits(value) + 1) - 1] + 1;
    }

    private int countBelow(char[] sorted, long bits) {
        int low = 0;
        int high = rows;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (leadingBits(values.get(sorted[middle])) < bits) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Every row's value, in an array that may be a little longer. */
    public long[] toArray() {
        long[] all = new long[PackedIntegers.padded(rows)];
        values.decode(0, rows, all);
        return all;
    }

    @Override
    long valueBytes() {
        return values.retainedBytes() + (runs == null ? 0 : runs.retainedBytes()) + (order == null ? 0 : 2L * rows);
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

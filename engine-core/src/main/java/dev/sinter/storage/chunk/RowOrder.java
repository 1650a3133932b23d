package dev.sinter.storage.chunk;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a chunk in the order of their values, for finding a value by a binary search. They are sorted once the
 * look-ups that had to read the whole chunk have cost as much as sorting does. Threads may race, since they find the same.
 */
public final class RowOrder {
    private static final int LOOK_UPS_PER_SORT = 64;

    private final PackedIntegers values;
    private final int rows;
    private final long min;

    /** A value is sorted by its leading bits, which share a long with its row. */
    private final int droppedBits;

    private volatile char @Nullable [] sorted;
    private int lookUps;

    RowOrder(IntegerChunk chunk) {
        values = chunk.values;
        rows = chunk.rows;
        min = chunk.min;
        droppedBits = Math.max(0, Character.SIZE + 1 - Long.numberOfLeadingZeros(chunk.max - chunk.min));
    }

    /** No row before this one has a value, which is within the chunk's bounds. */
    public int firstRowWith(long value) {
        if (sorted == null && ++lookUps >= LOOK_UPS_PER_SORT) {
            sorted = sort();
        }
        char[] order = sorted;
        if (order == null) {
            return 0;
        }
        int row = order[countBelow(order, leadingBits(value))];
        return leadingBits(values.get(row)) == leadingBits(value) ? row : rows;
    }

    /** No row from this one on has a value, which is within the chunk's bounds. */
    public int endOfRowsWith(long value) {
        char[] order = sorted;
        return order == null ? rows : order[countBelow(order, leadingBits(value) + 1) - 1] + 1;
    }

    /** Whether or not the rows have been sorted yet. */
    long retainedBytes() {
        return 2L * rows;
    }

    private char[] sort() {
        long[] keys = new long[rows];
        for (int row = 0; row < rows; row++) {
            keys[row] = (leadingBits(values.get(row)) << Character.SIZE) | row;
        }
        Arrays.sort(keys);
        char[] order = new char[rows];
        for (int i = 0; i < rows; i++) {
            order[i] = (char) keys[i];
        }
        return order;
    }

    private long leadingBits(long value) {
        return (value - min) >>> droppedBits;
    }

    private int countBelow(char[] order, long bits) {
        int low = 0;
        int high = rows;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (leadingBits(values.get(order[middle])) < bits) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

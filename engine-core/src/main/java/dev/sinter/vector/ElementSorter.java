package dev.sinter.vector;

import dev.sinter.SinterException;

/**
 * A stable merge sort of one array's elements that asks its caller for each comparison, so that the comparison can be
 * the body of a generated loop. One is reused for all rows.
 *
 * <pre>{@code
 * sorter.start(vector, row);
 * while (sorter.next()) {
 *     sorter.answer(false, elements.compare(sorter.left, elements, sorter.right));
 * }
 * sorter.finish(out);
 * }</pre>
 */
public final class ElementSorter {
    private static final int STEPS_OF_COMPARISON = 64;

    /** The positions, in the vector of elements, of the two to compare. */
    public int left;

    public int right;

    private final Value caller;
    private ColumnVector arrays = BooleanVector.NONE;
    private int[] order = {};
    private int[] merged = {};
    private int count;
    private long width;
    private int low;
    private int middle;
    private int high;
    private int end;
    private int target;

    /** The sort polls through the holder that takes its result. */
    public ElementSorter(Value caller) {
        this.caller = caller;
    }

    public void start(ColumnVector vector, int row) {
        ArrayVector array = (ArrayVector) vector;
        arrays = array;
        count = array.lengths[row];
        if (count > order.length) {
            order = new int[caller.scratch(order.length, count, 2 * Integer.BYTES)];
            merged = new int[order.length];
        }
        for (int i = 0; i < count; i++) {
            order[i] = array.starts[row] + i;
        }
        width = 1;
        beginRuns(0);
    }

    /** Moves to the next comparison, if the elements are not yet in order. */
    public boolean next() {
        while (low == middle || high == end) {
            if (width >= count) {
                return false;
            }
            System.arraycopy(order, low, merged, target, middle - low);
            System.arraycopy(order, high, merged, target + middle - low, end - high);
            if (end == count) {
                int[] spare = order;
                order = merged;
                merged = spare;
                width *= 2;
            }
            beginRuns(end == count ? 0 : end);
        }
        caller.spend(STEPS_OF_COMPARISON);
        left = order[high];
        right = order[low];
        return true;
    }

    /** Takes the result of a comparison, which is negative if {@link #left} must come before {@link #right}. */
    public void answer(boolean isNull, int comparison) {
        if (isNull) {
            throw new SinterException(
                    "22004", "The comparator of array_sort returned NULL; it must return 0 for equal elements");
        }
        merged[target++] = comparison < 0 ? order[high++] : order[low++];
    }

    /** Puts the sorted array in a holder. */
    public void finish(Value out) {
        ArrayVector result = (ArrayVector) out.ownVector(arrays.type);
        result.elements.appendRows(((ArrayVector) arrays).elements, order, 0, count);
        result.appendArray(0);
        out.setNested(result, 0);
    }

    private void beginRuns(int from) {
        low = from;
        target = from;
        middle = (int) Math.min(count, from + width);
        high = middle;
        end = (int) Math.min(count, middle + width);
    }
}

package dev.sinter.storage;

import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.Selections;

/** Keeps the keys from one bound to another. */
class RangeFilter extends NumberFilter {
    long min;
    long max;

    /** The bounds, narrowed to the chunk's own. */
    private long low;

    private long high;
    private boolean canMask;

    RangeFilter(int ordinal, long min, long max, boolean advisory) {
        super(ordinal, advisory);
        this.min = min;
        this.max = max;
    }

    @Override
    Verdict judge() {
        low = Math.max(min, chunk.min);
        high = Math.min(max, chunk.max);
        canMask = chunk instanceof IntegerChunk integers && integers.values.canMaskRange();
        return low > high ? Verdict.NONE : low == chunk.min && high == chunk.max ? Verdict.ALL : Verdict.SOME;
    }

    @Override
    protected double cost() {
        return canMask ? 1 : 3;
    }

    @Override
    int refine(int[] selection, int count) {
        if (chunk instanceof IntegerChunk integers) {
            return integers.values.refineRange(selection, count, low, high);
        }
        return refineKeys(selection, count, keys(selection, count), low, high - low);
    }

    @Override
    int firstRow() {
        return isAscending() && low > chunk.min ? rowsUpTo(low - 1) : 0;
    }

    @Override
    int endRow() {
        return isAscending() ? rowsUpTo(high) : Integer.MAX_VALUE;
    }

    private boolean isAscending() {
        return chunk instanceof IntegerChunk integers && integers.ascending;
    }

    /** How many keys of an ascending chunk are no greater than this one. */
    private int rowsUpTo(long key) {
        int[] probe = new int[1];
        int from = 0;
        for (int to = chunk.rows; from < to; ) {
            probe[0] = (from + to) >>> 1;
            if (keys(probe, 1)[0] <= key) {
                from = probe[0] + 1;
            } else {
                to = probe[0];
            }
        }
        return from;
    }

    @Override
    boolean canMask() {
        return canMask;
    }

    @Override
    void mask(int from, int words, long[] mask) {
        ((IntegerChunk) chunk).values.maskRange(from, words, mask, low, high);
    }

    private static int refineKeys(int[] selection, int count, long[] keys, long low, long span) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            selection[kept & (selection.length - 1)] = selection[i];
            kept += Selections.atMost(keys[i] - low, span);
        }
        return kept;
    }
}

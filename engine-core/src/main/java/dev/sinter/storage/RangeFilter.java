package dev.sinter.storage;

import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.Selections;

/** Keeps the keys from one bound to another. It searches for their rows in a chunk that allows it. */
class RangeFilter extends NumberFilter {
    long min;
    long max;

    /** The bounds, narrowed to the chunk's own. */
    private long low;

    private long high;
    private double maskCycles;

    RangeFilter(int ordinal, long min, long max, boolean advisory) {
        super(ordinal, advisory);
        this.min = min;
        this.max = max;
    }

    @Override
    Verdict judge() {
        low = Math.max(min, chunk.min);
        high = Math.min(max, chunk.max);
        firstRow = 0;
        endRow = chunk.rows;
        maskCycles = chunk instanceof IntegerChunk integers ? integers.values.rangeCycles() : Double.POSITIVE_INFINITY;
        if (low > high || (low == chunk.min && high == chunk.max)) {
            return low > high ? Verdict.NONE : Verdict.ALL;
        }
        if (!(chunk instanceof IntegerChunk integers) || tightens()) {
            return Verdict.SOME;
        }
        if (!integers.ascending) {
            if (low == high && integers.order != null) {
                firstRow = integers.order.firstRowWith(low);
                endRow = firstRow < chunk.rows ? integers.order.endOfRowsWith(low) : 0;
            }
            return firstRow < endRow ? Verdict.SOME : Verdict.NONE;
        }
        firstRow = low == chunk.min ? 0 : integers.rowsUpTo(low - 1);
        endRow = integers.rowsUpTo(high);
        return firstRow < endRow ? Verdict.ALL : Verdict.NONE;
    }

    @Override
    boolean mayPassNear(int row) {
        return chunk.mayHaveNear(row, low, high);
    }

    @Override
    protected double cost() {
        return Math.min(maskCycles, 4);
    }

    @Override
    int refine(int[] selection, int count) {
        if (chunk instanceof IntegerChunk integers) {
            return integers.values.refineRange(selection, count, low, high);
        }
        return refineKeys(selection, count, keys(selection, count), low, high - low);
    }

    @Override
    boolean canMask() {
        return maskCycles < Double.POSITIVE_INFINITY;
    }

    @Override
    void mask(int from, int words, long[] mask) {
        ((IntegerChunk) chunk).values.maskRange(from, words, mask, low, high, 0);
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

package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.table.ScanFilter;
import java.util.function.IntPredicate;

/** Compares two integer columns row by row. */
final class ColumnComparisonFilter extends ChunkFilter {
    private static final int EQUAL = 1;
    private static final int LESS = 2;
    private static final int GREATER = 4;

    private final int leftOrdinal;
    private final int rightOrdinal;

    /** The outcomes that pass. The columns are swapped where that turns "greater" into "less". */
    private final int accepted;

    private long[] leftKeys = {};
    private long[] rightKeys = {};
    private Chunk[] chunks = {};
    private boolean canMask;

    ColumnComparisonFilter(ScanFilter.ColumnComparison filter) {
        super(false);
        IntPredicate order = filter.order();
        boolean swap = order.test(1) && !order.test(-1);
        leftOrdinal = swap ? filter.otherOrdinal() : filter.ordinal();
        rightOrdinal = swap ? filter.ordinal() : filter.otherOrdinal();
        accepted = (order.test(0) ? EQUAL : 0)
                | (order.test(swap ? 1 : -1) ? LESS : 0)
                | (order.test(swap ? -1 : 1) ? GREATER : 0);
    }

    @Override
    Verdict bind(Chunk[] groupChunks) {
        chunks = groupChunks;
        IntegerChunk left = left();
        IntegerChunk right = right();
        canMask = (accepted & ~EQUAL) == LESS && left.values.canMaskBelow(right.values);
        int possible = (left.min < right.max ? LESS : 0)
                | (left.max > right.min ? GREATER : 0)
                | (left.min <= right.max && left.max >= right.min ? EQUAL : 0);
        return (possible & accepted) == 0 ? Verdict.NONE : (possible & ~accepted) == 0 ? Verdict.ALL : Verdict.SOME;
    }

    @Override
    protected double cost() {
        return canMask ? 0.8 : 5;
    }

    @Override
    int refine(int[] selection, int count) {
        leftKeys = withRoom(leftKeys, count);
        rightKeys = withRoom(rightKeys, count);
        long[] lefts = leftKeys;
        long[] rights = rightKeys;
        left().keys(selection, count, lefts);
        right().keys(selection, count, rights);
        int outcomes = accepted;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            selection[kept & (selection.length - 1)] = selection[i];
            kept += outcomes >>> (isLess(lefts[i], rights[i]) + 2 * isLess(rights[i], lefts[i])) & 1;
        }
        return kept;
    }

    @Override
    boolean canMask() {
        return canMask;
    }

    @Override
    void mask(int from, int words, long[] mask) {
        left().values.maskBelow(from, words, mask, right().values, accepted == LESS ? 1 : 0);
    }

    private IntegerChunk left() {
        return (IntegerChunk) chunks[leftOrdinal];
    }

    private IntegerChunk right() {
        return (IntegerChunk) chunks[rightOrdinal];
    }

    /** 1 or 0: the sign of the difference, corrected for overflow. */
    private static int isLess(long a, long b) {
        long difference = a - b;
        return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63);
    }
}

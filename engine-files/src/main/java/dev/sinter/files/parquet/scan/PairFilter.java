package dev.sinter.files.parquet.scan;

import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.filter.AdaptiveFilter;
import dev.sinter.vector.ColumnVector;
import java.util.function.IntPredicate;

/** Compares two integer columns. */
final class PairFilter extends AdaptiveFilter<RowWindow> {
    private final ColumnCursor left;
    private final ColumnCursor right;
    private final SortableLongs leftKeys = new SortableLongs();
    private final SortableLongs rightKeys = new SortableLongs();
    /** Bit 0 is set if equal values pass, bit 1 if a lesser left one does, and bit 2 if a greater does. */
    private final int accepted;

    PairFilter(ColumnCursor left, IntPredicate order, ColumnCursor right) {
        super(false);
        this.left = left;
        this.right = right;
        accepted = (order.test(0) ? 1 : 0) | (order.test(-1) ? 2 : 0) | (order.test(1) ? 4 : 0);
    }

    @Override
    protected int apply(RowWindow window, int count) {
        ColumnVector lefts = left.read(window);
        ColumnVector rights = right.read(window);
        mark(leftKeys.of(lefts), rightKeys.of(rights), count, accepted, window.passes);
        failNulls(lefts, window.passes);
        failNulls(rights, window.passes);
        window.keepPassing();
        return window.count;
    }

    @Override
    protected double cost() {
        return 8;
    }

    private static void mark(long[] lefts, long[] rights, int count, int accepted, byte[] passes) {
        for (int i = 0; i < count; i++) {
            passes[i] = (byte) (accepted >>> (isLess(lefts[i], rights[i]) + 2 * isLess(rights[i], lefts[i])) & 1);
        }
    }

    private static int isLess(long a, long b) {
        return 1 - Selections.atMost(b ^ Long.MIN_VALUE, a ^ Long.MIN_VALUE);
    }

    private static void failNulls(ColumnVector vector, byte[] passes) {
        boolean[] nulls = vector.nulls;
        for (int i = 0; nulls != null && i < vector.size; i++) {
            passes[i] = nulls[i] ? 0 : passes[i];
        }
    }
}

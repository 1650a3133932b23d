package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.PackedIntegers;
import dev.sinter.storage.chunk.Selections;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.filter.AdaptiveFilter;

/**
 * One worker's form of a {@link ScanFilter}. It may give any answer for a NULL, which a {@link NullFilter} on the same
 * column rejects.
 */
abstract class ChunkFilter extends AdaptiveFilter<RowSelector> {
    /** What {@link #bind} last said. The methods that test rows are called only while it is {@code SOME}. */
    Verdict verdict = Verdict.SOME;

    /** {@link #bind} may rule out the rows before the first and from the end on. Its verdict is then about the others. */
    int firstRow;

    int endRow = Selections.MAX_ROWS;

    ChunkFilter(boolean advisory) {
        super(advisory);
    }

    /** An array for the keys of some rows of a window: this one, or a longer one. */
    static long[] withRoom(long[] keys, int count) {
        return keys.length < count ? new long[Math.min(RowSelector.WINDOW, PackedIntegers.padded(4 * count))] : keys;
    }

    /** Turns to the chunks of a row group. */
    abstract Verdict bind(Chunk[] chunks);

    @Override
    protected final Verdict verdict(RowSelector window) {
        if (tightens()) {
            verdict = bind(window.chunks);
        }
        return verdict;
    }

    @Override
    protected final int apply(RowSelector window, int count) {
        return window.apply(this, count);
    }

    @Override
    protected abstract double cost();

    /** False only if no row passes in the window that has this one. */
    boolean mayPassNear(int row) {
        return true;
    }

    /** Keeps those that pass of the first {@code count} selected rows, at least one, and counts them. */
    abstract int refine(int[] selection, int count);

    boolean canMask() {
        return false;
    }

    /** What it costs to list a row and test it there, where {@link #cost} is that of a row in a mask. */
    double listedCost() {
        return 6;
    }

    /** Clears the bits of the rows that fail, in a mask that starts at row {@code from}. */
    void mask(int from, int words, long[] mask) {
        throw new UnsupportedOperationException();
    }

    /** Whether the test grows stricter as the scan goes on, so that it is bound again for each window. */
    boolean tightens() {
        return false;
    }
}

package dev.sinter.storage;

import dev.sinter.storage.chunk.Chunk;

/**
 * One worker's form of a {@link ScanFilter}. It may give any answer for a NULL, which a {@link NullFilter} on the same
 * column rejects.
 */
abstract class ChunkFilter {
    /** Which rows of a row group pass, as far as its chunks' bounds show. */
    enum Verdict {
        NONE,
        SOME,
        ALL
    }

    final SelectivityTracker history = new SelectivityTracker();
    boolean advisory;

    /** What {@link #bind} last said. The methods that test rows are called only while it is {@code SOME}. */
    Verdict verdict = Verdict.SOME;

    ChunkFilter(boolean advisory) {
        this.advisory = advisory;
    }

    /** Turns to the chunks of a row group. */
    abstract Verdict bind(Chunk[] chunks);

    /** About how many processor cycles a row takes. */
    abstract double cost();

    /** Keeps those that pass of the first {@code count} selected rows, at least one, and counts them. */
    abstract int refine(int[] selection, int count);

    boolean canMask() {
        return false;
    }

    /** Clears the bits of the rows that fail, in a mask that starts at row {@code from}. */
    void mask(int from, int words, long[] mask) {
        throw new UnsupportedOperationException();
    }

    /** Whether the test grows stricter as the scan goes on, so that it is bound again for each window. */
    boolean tightens() {
        return false;
    }

    final double costPerRejection() {
        return cost() / (1.001 - history.passRate());
    }
}

package dev.sinter.runtime.key;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;

/** Some rows of a batch on their way through the passes of a look-up. The arrays have an element for each. */
final class SoughtRows {
    /** So many rows' cache lines, and their pages' addresses, are still at hand in the next pass. */
    static final int MOST = 256;

    final int[] rows = new int[MOST];
    final long[] packedKeys = new long[MOST];

    /** The stored rows that have those packed keys. */
    final int[] ids = new int[MOST];

    /** Whether the keys of those have turned out to be others. */
    final boolean[] differs = new boolean[MOST];

    ColumnarBatch batch = new ColumnarBatch(new ColumnVector[0], 0);
    int count;

    /** Whether any row {@link #differs}, which hardly ever happens. */
    boolean anyDiffers;

    void markDifferent(int index) {
        differs[index] = true;
        anyDiffers = true;
    }
}

package dev.sinter.runtime.exchange;

import dev.sinter.vector.ColumnarBatch;

/** Says in which partition each row belongs. Each worker has its own. */
public interface Partitioner {
    /** Fills the first {@code page.size} places of {@code partitions}. */
    void assign(ColumnarBatch page, int[] partitions);
}

package dev.sinter.files.format;

import dev.sinter.vector.ColumnarBatch;

/** One worker's encoder. It makes blocks, such as row groups, that may stand anywhere between a file's head and its tail. */
public interface RowWriter {
    /** Adds adjacent rows, and ends each block that they fill. The caller reuses the batch afterwards. */
    void write(ColumnarBatch batch, int from, int count);

    /** Ends the block that is open, if it has rows. More rows may follow, for the same file or another. */
    void endBlock();

    /** Gives back reserved memory. Called once, last. */
    default void release() {}
}

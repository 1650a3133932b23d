package dev.sinter.files.format;

import dev.sinter.vector.ColumnarBatch;

/** Writes one file, on one thread at a time. A failure of its stream is thrown as an {@code UncheckedIOException}. */
public interface RowWriter {
    /** Adds rows. The caller reuses the batch afterwards. */
    void write(ColumnarBatch batch);

    /** Writes what is still held, and the file's end. A file without rows is valid too. */
    void finish();

    /** Gives back reserved memory. Called once, after {@link #finish} or in its place when the write has failed. */
    default void release() {}
}

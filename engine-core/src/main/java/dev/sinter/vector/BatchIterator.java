package dev.sinter.vector;

import org.jspecify.annotations.Nullable;

/** One worker's reader of morsels. A worker opens morsels in rising order, and reads each to its end or gives up. */
public interface BatchIterator extends AutoCloseable {
    /** Starts on a morsel, counted from 0. */
    void open(int morsel);

    /**
     * The morsel's next rows, or null at its end. A batch is never empty, may be of any size, must not be changed, and
     * is valid until the next call.
     */
    @Nullable
    ColumnarBatch next();

    @Override
    default void close() {}
}

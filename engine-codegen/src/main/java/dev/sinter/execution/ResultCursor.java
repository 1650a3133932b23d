package dev.sinter.execution;

import dev.sinter.vector.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A running query's rows, in order. The query advances only while {@link #next()} is being called. */
public interface ResultCursor extends AutoCloseable {
    /** The next rows, valid until the next call, or null at the end. */
    @Nullable
    ColumnarBatch next();

    @Override
    void close();
}

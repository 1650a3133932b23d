package dev.sinter.storage;

import dev.sinter.query.QueryContext;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A query that is ready to run, once, in one of two ways. */
public interface RowSupply {
    QueryContext context();

    /** Hands over all rows in their order, on the calling thread. A batch is valid only during the call. */
    void inOrder(Consumer<ColumnarBatch> consumer);

    /** Hands over all rows to one sink for each worker. */
    void inParallel(Supplier<BatchSink> sinks);
}

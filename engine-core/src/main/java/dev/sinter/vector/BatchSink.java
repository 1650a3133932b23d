package dev.sinter.vector;

/** One worker's destination for rows. The rows of all workers are in order when sorted by their morsels. */
@FunctionalInterface
public interface BatchSink {
    /** Takes rows that are valid only during the call. Morsels come in rising order, each to one sink only. */
    void accept(int morsel, ColumnarBatch batch);

    /** Called once after the last rows, unless the query has failed. */
    default void finish() {}
}

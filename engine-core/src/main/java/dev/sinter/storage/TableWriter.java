package dev.sinter.storage;

import dev.sinter.vector.BatchSink;

/** One statement's rows on their way into a table. Nothing is visible before {@link #commit()}. */
public final class TableWriter {
    /** A destination for one worker's rows. */
    public BatchSink newSink() {
        throw new UnsupportedOperationException();
    }

    /** Publishes the rows of all sinks, in morsel order. */
    public void commit() {
        throw new UnsupportedOperationException();
    }
}

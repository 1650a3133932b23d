package dev.sinter.table;

import dev.sinter.vector.BatchSink;

/**
 * A write that all workers share, and that puts their rows in order while the query runs. It deals the morsels out itself,
 * so that a worker can have several in a row, and it holds back a worker that is too far ahead. Thread-safe.
 */
public interface OrderedWrite {
    /** How many workers are worth having. It may be more than there are morsels, since some only help to encode. */
    int workers(int morsels, int threads);

    Share newShare();

    /** Says that a worker has failed. No more morsels are dealt, nobody waits any longer, and rows are thrown away. */
    void stop();

    /** One worker's sink. */
    interface Share extends BatchSink {
        /**
         * Ends the worker's last morsel, and gives its next one. Or it gives -1, once all below {@code end} have been dealt
         * and there is nothing to help with.
         */
        int nextMorsel(int end);
    }
}

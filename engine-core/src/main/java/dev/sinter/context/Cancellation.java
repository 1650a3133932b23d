package dev.sinter.context;

import dev.sinter.SinterException;
import org.jspecify.annotations.Nullable;

/** Stops a query from any thread. Every loop over batches or join matches calls {@link #check()}. */
public final class Cancellation {
    private volatile @Nullable SinterException failure;

    public void cancel() {
        fail(new SinterException("57014", "The query was cancelled"));
    }

    /** Stops the query with this failure, unless an earlier one has stopped it. */
    public synchronized void fail(SinterException reason) {
        if (failure == null) {
            failure = reason;
        }
    }

    /** Throws if the query has been stopped or this thread interrupted. */
    public void check() {
        if (Thread.currentThread().isInterrupted()) {
            fail(new SinterException("57014", "The query's thread was interrupted"));
        }
        SinterException reason = failure;
        if (reason != null) {
            throw reason;
        }
    }
}

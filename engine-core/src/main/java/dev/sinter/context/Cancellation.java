package dev.sinter.context;

import dev.sinter.SinterException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Stops a query from any thread. Every loop over batches or join matches calls {@link #check()}. */
public final class Cancellation {
    private volatile @Nullable SinterException failure;

    private volatile long deadline;
    private volatile boolean timed;

    /** Starts the clock of a query that may run for so long; for ever, if that is zero. */
    public void expireAfter(Duration timeout) {
        if (!timeout.isZero() && !timed) {
            deadline = System.nanoTime() + Math.min(TimeUnit.NANOSECONDS.convert(timeout), Long.MAX_VALUE / 2);
            timed = true;
        }
    }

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
        if (timed && System.nanoTime() - deadline > 0) {
            fail(new SinterException("57014", "The query ran for longer than its timeout"));
        }
        SinterException reason = failure;
        if (reason != null) {
            throw reason;
        }
    }
}

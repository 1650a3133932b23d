package dev.sinter.context;

import dev.sinter.SinterException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** Stops a query from any thread. Every loop over batches or join matches calls {@link #check()}. */
public final class Cancellation {
    private static final int LOCK_POLL_MILLIS = 10;

    private volatile @Nullable SinterException failure;

    private volatile @Nullable Cancellation owner;
    private volatile long deadline;
    private volatile boolean timed;
    private volatile boolean cancelled;
    private volatile @Nullable Object view;

    /**
     * What decides which state of each table the query sees, or null for the latest. Only the package {@code transaction}
     * knows its type. It is here because a query's cancellation reaches every table that the query reads.
     */
    public @Nullable Object view() {
        return view;
    }

    public void setView(@Nullable Object seen) {
        view = seen;
    }

    /** Starts the clock of a query that may run for so long; for ever, if that is zero. */
    public void expireAfter(Duration timeout) {
        if (!timeout.isZero() && !timed) {
            deadline = System.nanoTime() + Math.min(TimeUnit.NANOSECONDS.convert(timeout), Long.MAX_VALUE / 2);
            timed = true;
        }
    }

    /** Makes this stop when its owner, such as a session, does. The first owner stays. */
    public void belongTo(Cancellation wider) {
        if (owner == null) {
            owner = wider;
        }
    }

    /** The failure is made only when somebody asks, since every result that is closed cancels its query. */
    public void cancel() {
        cancelled = true;
    }

    /** Stops the query with this failure, unless an earlier one has stopped it. */
    public synchronized void fail(SinterException reason) {
        if (failure == null) {
            failure = cancelled ? cancellation() : reason;
        }
    }

    /** Throws if the query has been stopped or this thread interrupted. */
    public void check() {
        if (Thread.currentThread().isInterrupted()) {
            fail(new SinterException("57014", "The query's thread was interrupted"));
        }
        SinterException reason = reason();
        if (reason != null) {
            throw reason;
        }
    }

    private static SinterException cancellation() {
        return new SinterException("57014", "The query was cancelled");
    }

    private @Nullable SinterException reason() {
        if (cancelled && failure == null) {
            fail(cancellation());
        }
        if (timed && failure == null && System.nanoTime() - deadline > 0) {
            fail(new SinterException("57014", "The query ran for longer than its timeout"));
        }
        Cancellation wider = owner;
        SinterException inherited = wider == null || failure != null ? null : wider.reason();
        if (inherited != null) {
            fail(new SinterException(inherited.sqlState(), inherited.reason()).namedAs(inherited));
        }
        return failure;
    }

    /** Takes a lock that another query may hold for long, unless this query is stopped first. */
    public void acquire(Lock lock) {
        try {
            while (!lock.tryLock(LOCK_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            check();
        }
    }
}

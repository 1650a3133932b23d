package dev.sinter.transaction;

import dev.sinter.context.Cancellation;
import java.util.Collection;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Something that transactions read and change, such as a table or a name. Its fields are positions in the serial order
 * of all transactions, and the lock of the {@link Timeline} guards them.
 */
public final class Resource {
    private static final int POLL_MILLIS = 10;

    /** No thread owns it, since a statement's work moves between threads. */
    private final Semaphore lock = new Semaphore(1, true);

    Version version = new Version(0);

    /** The last transaction that read or changed it. */
    long usedAt;

    /** Keeps its entry in {@link KeyedResources}. */
    @Nullable
    Object key;

    private @Nullable Resource latch;

    long renamedAt;
    boolean removed;

    /** Whether a catalog has had a name for it, so that others may know it. */
    volatile boolean named;

    volatile @Nullable CommitLog log;

    /** The moments of the {@link Timeline} at which a table last got other rows, and another definition. */
    volatile long changedAt;

    volatile long redefinedAt;

    /** The stretch of the serial order in which a resource has one state. */
    static final class Version {
        final long since;
        long until = Long.MAX_VALUE;

        Version(long since) {
            this.since = since;
        }

        /** Whether there is a position at which all of these held. */
        static boolean overlap(Collection<Version> versions) {
            long since = 0;
            long until = Long.MAX_VALUE;
            synchronized (Timeline.LOCK) {
                for (Version version : versions) {
                    since = Math.max(since, version.since);
                    until = Math.min(until, version.until);
                }
            }
            return since < until;
        }
    }

    /** Notes that a catalog names this table, and which log is to store its changes if the name lasts. */
    public void name(@Nullable CommitLog lasting) {
        named = true;
        if (lasting != null) {
            log = lasting;
        }
    }

    /** Makes the open transactions that write this table conflict, since they went by another definition of it. */
    public void redefine() {
        synchronized (Timeline.LOCK) {
            redefinedAt = Timeline.advance();
        }
    }

    void changeAt(long position) {
        version.until = position;
        version = new Version(position);
        usedAt = position;
    }

    /** A second lock, which is held only while files are listed or moved, whereas the first may be held for a whole query. */
    synchronized Resource latch() {
        if (latch == null) {
            latch = new Resource();
        }
        return latch;
    }

    boolean tryLock() {
        return lock.tryAcquire();
    }

    /** For a lock that is never held for long. */
    void lock() {
        lock.acquireUninterruptibly();
    }

    void lock(Cancellation cancellation) {
        try {
            while (!lock.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                cancellation.check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            cancellation.check();
        }
    }

    void unlock() {
        lock.release();
    }
}

package dev.sinter.memory;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;

/**
 * Memory for buffers that can be dropped and filled again, such as the pages of a file that is being scanned. Its holder
 * never waits with any of it in hand, so scans that each have half of what they need cannot hold each other up.
 *
 * <p>The holder works between {@link #enter} and {@link #leave}. If {@link #grow} throws {@link Refused}, it calls
 * {@link #startOver} and begins its step again. While it is outside, a thread that waits for memory may drop its buffers.
 */
public final class RevocableMemory {
    /** A worker that pauses for the next round may be waiting for the very worker that needs its memory. */
    private static final long OWN_IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** Another query's worker may only have lost its turn on a core. */
    private static final long FOREIGN_IDLE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** There is no room for more at present. */
    public static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Refused() {
            super(null, null, false, false);
        }
    }

    private final MemoryBudget budget;
    private final MemoryBudget.Reservation reservation;
    private final MemoryPool.Account account;
    private final LongSupplier drop;
    private final ReentrantLock lock = new ReentrantLock();
    private long used;
    /** What to wait for after being revoked, since the buffers will soon be as large as they were. */
    private long owed;

    private volatile long reserved;
    private volatile long lastUse;

    RevocableMemory(
            MemoryBudget budget, MemoryBudget.Reservation reservation, MemoryPool.Account account, LongSupplier drop) {
        this.budget = budget;
        this.reservation = reservation;
        this.account = account;
        this.drop = drop;
    }

    /** Starts a step, in which the buffers are not dropped. */
    public void enter() {
        lock.lock();
    }

    /** Whether the buffers were dropped since the last step, so that the holder must {@link #startOver}. */
    public boolean wasRevoked() {
        return owed > 0;
    }

    /** Whether so much is held in this way that buffers may soon be dropped. */
    public boolean isScarce() {
        return budget.pool().isCrowded();
    }

    public void leave() {
        lastUse = System.nanoTime();
        lock.unlock();
    }

    /** Counts more bytes, or fewer, without waiting. The most that were ever counted stay reserved. */
    public void grow(long bytes) {
        used += bytes;
        if (used > reserved) {
            if (!reservation.growAtOnce(used - reserved)) {
                throw new Refused();
            }
            reserved = used;
        }
    }

    /** Drops the buffers, and waits for as much as they took and some more, or fails with SQLSTATE 53200. */
    public void startOver() {
        long needed = Math.max(Math.max(owed, used), Math.min(used + used / 2, budget.limit() / 2));
        revoke(0, false);
        reservation.grow(needed);
        reserved = needed;
    }

    /** Drops the buffers for good. */
    public void close() {
        lock.lock();
        try {
            revoke(0, false);
        } finally {
            lock.unlock();
        }
        budget.pool().forget(this);
    }

    /** Takes the memory of an idle holder for a query that waits. True if the holder is at work, and so will end. */
    boolean revokeIfIdle(MemoryPool.Account waiting) {
        if (reserved == 0) {
            return false;
        }
        long patience = account.equals(waiting) ? OWN_IDLE_NANOS : FOREIGN_IDLE_NANOS;
        if (System.nanoTime() - lastUse < patience || !lock.tryLock()) {
            return true;
        }
        try {
            revoke(Math.max(owed, reserved), true);
        } finally {
            lock.unlock();
        }
        return false;
    }

    /** What the holder has handed out may be in use while it is outside, and then stays counted. */
    private void revoke(long needed, boolean outside) {
        long handedOut = drop.getAsLong();
        reservation.resize(outside ? Math.min(handedOut, reserved) : 0);
        used = 0;
        reserved = 0;
        owed = needed;
    }
}

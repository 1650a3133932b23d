package dev.sinter.memory;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget.Reservation;

/** Counts what one thread gathers in many small pieces outside a query, such as a collected result. */
public final class MemoryTracker implements AutoCloseable {
    /** The pool is asked only this often, since all threads share its lock. */
    private static final int STEP_BYTES = 1 << 14;

    private final Reservation memory;
    private long pending;

    public MemoryTracker(String holder, long limit) {
        memory = new MemoryBudget(MemoryPool.process(), limit, 1, new Cancellation()).storage(holder);
    }

    /** Counts more bytes, or fails with SQLSTATE 53200. */
    public void add(long bytes) {
        pending += bytes;
        if (pending >= STEP_BYTES) {
            long more = pending;
            pending = 0;
            memory.grow(more);
        }
    }

    /** Gives all bytes back. More can be added afterwards. */
    @Override
    public void close() {
        pending = 0;
        memory.release();
    }
}

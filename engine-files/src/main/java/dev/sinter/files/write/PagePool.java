package dev.sinter.files.write;

import dev.sinter.memory.MemoryBudget;
import java.util.ArrayDeque;
import java.util.Deque;

/** The arrays that hold a write's blocks. They are used again, since fresh memory costs more than filling it. Thread-safe. */
final class PagePool {
    /** Below what the collector treats as a huge object in a small heap. */
    private static final int MOST_BYTES = 256 << 10;

    private static final int LEAST_BYTES = 1 << 10;

    final int pageBytes;
    private final Deque<byte[]> free = new ArrayDeque<>();
    private final MemoryBudget.Reservation memory;
    private final long mostFree;

    PagePool(MemoryBudget budget, long room) {
        pageBytes = (int) Math.max(LEAST_BYTES, Math.min(MOST_BYTES, Long.highestOneBit(room / 512)));
        memory = budget.reservation("the buffers of a write");
        mostFree = room / 16 / pageBytes;
    }

    /** A page, which is added to its holder's reservation. */
    byte[] take(MemoryBudget.Reservation holder) {
        byte[] page;
        synchronized (this) {
            page = free.pollLast();
            memory.tryResize((long) free.size() * pageBytes);
        }
        holder.grow(pageBytes);
        return page != null ? page : new byte[pageBytes];
    }

    synchronized void give(byte[] page) {
        if (free.size() < mostFree && memory.tryGrow(pageBytes)) {
            free.addLast(page);
        }
    }

    synchronized void release() {
        free.clear();
        memory.release();
    }
}

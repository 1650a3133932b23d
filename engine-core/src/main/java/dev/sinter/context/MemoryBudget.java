package dev.sinter.context;

import dev.sinter.SinterException;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes that a query's operators hold, so that it fails cleanly before the JVM runs out. Thread-safe. */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /** A new, empty share of this budget for one structure, named as the error should name it. */
    public Reservation reservation(String holder) {
        return new Reservation(holder);
    }

    public long limit() {
        return limit;
    }

    public long used() {
        return used.get();
    }

    /** The bytes that one structure holds. One thread at a time uses it. */
    public final class Reservation {
        private final String holder;
        private long held;

        private Reservation(String holder) {
            this.holder = holder;
        }

        /** Reserves more bytes, or fails with SQLSTATE 53200. */
        public void grow(long bytes) {
            if (used.addAndGet(bytes) > limit && bytes > 0) {
                used.addAndGet(-bytes);
                throw new SinterException(
                        "53200", "Out of memory: " + holder + " does not fit the memory_limit of " + limit + " bytes");
            }
            held += bytes;
        }

        /** Grows or shrinks to this many bytes. */
        public void resize(long bytes) {
            if (bytes != held) {
                grow(bytes - held);
            }
        }

        public void release() {
            resize(0);
        }
    }
}

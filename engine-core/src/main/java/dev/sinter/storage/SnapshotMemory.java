package dev.sinter.storage;

import dev.sinter.memory.MemoryPool;

/**
 * Keeps a snapshot's bytes in the pool while a table or a query holds it. A snapshot and those that extend it share
 * their chunks, so they have one account, of the newest one's size. Each has another for dictionaries since replaced.
 */
final class SnapshotMemory {
    private final Shared shared;
    private final MemoryPool.Account own;
    private long ownBytes;
    private int holders;

    /** It is the lock of all its snapshots, too. */
    private static final class Shared {
        final MemoryPool pool;
        final MemoryPool.Account account;
        long bytes;
        int holders;

        Shared(MemoryPool pool) {
            this.pool = pool;
            account = pool.account(this, true);
        }
    }

    /** For a snapshot that shares nothing with an earlier one. */
    SnapshotMemory(MemoryPool pool, long bytes) {
        this(new Shared(pool));
        shared.bytes = bytes;
    }

    private SnapshotMemory(Shared shared) {
        this.shared = shared;
        own = shared.pool.account(this, true);
    }

    /** For a snapshot of so many bytes that extends this one, and has no use for {@code replacedBytes} of it. */
    SnapshotMemory extended(long bytes, long replacedBytes) {
        synchronized (shared) {
            shared.bytes = bytes;
            ownBytes = replacedBytes;
            return new SnapshotMemory(shared);
        }
    }

    void hold() {
        count(1);
    }

    void release() {
        count(-1);
    }

    private void count(int change) {
        synchronized (shared) {
            holders += change;
            shared.holders += change;
            own.set(holders > 0 ? ownBytes : 0);
            shared.account.set(shared.holders > 0 ? shared.bytes : 0);
        }
    }
}

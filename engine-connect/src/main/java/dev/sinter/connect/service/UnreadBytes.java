package dev.sinter.connect.service;

import dev.sinter.memory.MemoryPool;

/** Counts the responses that all operations keep, against the process's budget. Thread-safe. */
final class UnreadBytes {
    private final MemoryPool.Account account = MemoryPool.process().account(this, true);
    private final long limit;

    UnreadBytes(long limit) {
        this.limit = limit;
    }

    synchronized void add(long bytes) {
        account.set(account.bytes() + bytes);
    }

    /** Whether responses that were sent once should no longer be kept for a second time. */
    boolean isCrowded() {
        return account.bytes() > limit / 2;
    }

    boolean isOverLimit() {
        return account.bytes() > limit;
    }
}

package dev.sinter.connect.translate;

import dev.sinter.memory.MemoryPool;

/**
 * Counts what is made of a request and may outlast it, in a view, a cache or a registered function. Nothing is refused
 * here: once the budget is used up, it is the next large request that finds no room.
 */
final class HeldBytes {
    private static final int SMALL_BYTES = 16 << 10;

    private HeldBytes() {}

    /** The bytes count until their holder is collected. */
    static void charge(Object holder, long bytes) {
        if (bytes > SMALL_BYTES) {
            MemoryPool.process().account(holder, true).set(bytes);
        }
    }
}

package dev.sinter.memory;

/** Stored rows that can be read again from elsewhere, and so give way when a query or a table waits for memory. */
public interface Evictable {
    /** What evicting would free, once the queries that are reading the rows have ended. */
    long bytes();

    /** When the rows were last read, by {@link System#nanoTime}. */
    long lastUse();

    /** Lets go of the rows, and leaves the pool by {@link MemoryPool#removeCache}. */
    void evict();
}

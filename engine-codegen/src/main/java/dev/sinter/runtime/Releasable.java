package dev.sinter.runtime;

/** State that holds memory from the budget, or space on disk. */
public interface Releasable {
    void release();
}

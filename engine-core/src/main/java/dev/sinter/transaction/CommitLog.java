package dev.sinter.transaction;

/** Makes a database's commits last. */
public interface CommitLog {
    /**
     * Stores a commit for good, and then runs {@code publish} once. If it throws instead, nothing is published. What the
     * commit changes is locked meanwhile and nothing else is, so commits to other tables may come at the same time.
     */
    void write(Commit commit, Runnable publish);
}

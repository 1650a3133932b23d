package dev.sinter.vector;

/** What a function may ask of the query that calls it, which it reaches through its result's {@link Value}. */
public interface EvaluationContext {
    /** Throws if the query has been stopped. */
    void poll();

    /** Counts memory that is about to be allocated, or fails with SQLSTATE 53200. */
    void hold(long bytes);
}

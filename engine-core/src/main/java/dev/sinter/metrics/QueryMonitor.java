package dev.sinter.metrics;

import java.time.Duration;

/**
 * The part of a session that reports on its queries. A {@code Session} is one, and so is a JDBC connection:
 *
 * <pre>{@code
 * connection.unwrap(QueryMonitor.class).addListener(metrics -> System.out.println(metrics.totalTime()));
 * }</pre>
 */
public interface QueryMonitor {
    /** Tells a listener of each query that this session starts from now on. Adding it again changes nothing. */
    void addListener(QueryListener listener);

    /** Stops telling a listener of new queries. It still gets the end of those that have started. */
    void removeListener(QueryListener listener);

    /** Waits until the listeners have had every call that is due, and says whether that happened in time. */
    boolean awaitListeners(Duration timeout);

    /** What generated code has cost this session so far. */
    CodegenMetrics codegenMetrics();
}

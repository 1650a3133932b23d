package dev.sinter.metrics;

/**
 * Is told of each query that a session runs, including those that write or load a table.
 *
 * <pre>{@code
 * session.addListener(metrics -> log.info(metrics.text() + " took " + metrics.totalTime()));
 * }</pre>
 *
 * <p>A listener is called on a background thread, one call at a time and in order, so it cannot hold a query up. What
 * it throws is logged and otherwise ignored. A call may come just after the query's result; {@link
 * QueryMonitor#awaitListeners} waits for those that are due.
 */
@FunctionalInterface
public interface QueryListener {
    /** Called once for each query, before the other calls for it. */
    default void onStart(QueryProgress start) {}

    /** Called about ten times a second while a query runs, so perhaps never for a short one. */
    default void onProgress(QueryProgress progress) {}

    /** Called once for each query, however it ended, after the other calls for it. */
    void onEnd(QueryMetrics metrics);
}

package dev.sinter.metrics;

import java.time.Duration;

/**
 * How far a query has come.
 *
 * @param id the query's number in its session, as in {@link QueryMetrics#id()}
 * @param text the statement, or the empty string for a query that was built without SQL
 * @param fraction an estimate from 0 to 1 of the work that is done. It never goes back
 * @param elapsed the time since the query started
 */
public record QueryProgress(long id, String text, double fraction, Duration elapsed) {}

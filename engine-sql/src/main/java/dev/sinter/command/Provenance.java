package dev.sinter.command;

/**
 * Where an analyzed plan came from and what it cost to get it, for the metrics of the queries that run it.
 *
 * @param text the statement, or the empty string for a plan that was built without SQL
 * @param commandResult whether the plan starts from the rows of a command, which has run already
 */
public record Provenance(String text, long parsingNanos, long analysisNanos, boolean commandResult) {
    public static final Provenance NONE = new Provenance("", 0, 0, false);

    /** Of rows that describe the session, and that are no query of the application's. */
    public static final Provenance LISTING = new Provenance("", 0, 0, true);

    /** The provenance of a plan that took a further step of analysis. */
    public Provenance analyzedFor(long nanos) {
        return new Provenance(text, parsingNanos, analysisNanos + nanos, commandResult);
    }
}

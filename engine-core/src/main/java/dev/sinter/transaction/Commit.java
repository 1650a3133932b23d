package dev.sinter.transaction;

import java.util.List;

/** All that one transaction changes in a database. It has been validated, and nobody sees it yet. */
public record Commit(List<Part<?, ?>> parts) {
    /** What becomes of one table, or of the catalog. */
    public record Part<S, C>(Participant<S, C> participant, S before, Changed<S, C> after) {}
}

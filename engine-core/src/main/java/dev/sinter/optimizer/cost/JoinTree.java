package dev.sinter.optimizer.cost;

import org.jspecify.annotations.Nullable;

/**
 * One way to join a set of relations.
 *
 * @param relations the set
 * @param left the left input, or null for a single relation
 * @param right the right input, likewise
 * @param rows the expected size of the result
 * @param fixed the cost of filling the hash tables and of testing run-time filters
 * @param streaming the cost of the pipeline that gives the result, which a run-time filter from above cuts down
 */
record JoinTree(
        long relations,
        @Nullable JoinTree left,
        @Nullable JoinTree right,
        double rows,
        double fixed,
        double streaming) {
    double cost() {
        return fixed + streaming;
    }
}

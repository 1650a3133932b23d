package dev.sinter.connect.client;

import dev.sinter.Observation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * What a later request must know in order to use a DataFrame that an earlier one has made.
 *
 * @param allowed false if making it had an effect or computed something
 * @param checks each tells whether something outside the session, such as a file, is still as it was
 * @param observed the points at which it gathers metrics
 */
public record Reuse(boolean allowed, List<BooleanSupplier> checks, List<Observed> observed) {
    public static final Reuse ALWAYS = new Reuse(true, List.of(), List.of());
    public static final Reuse NEVER = new Reuse(false, List.of(), List.of());

    /** An observation, and the plan id of its relation. */
    public record Observed(Observation observation, long planId) {}

    public static Reuse whileTrue(BooleanSupplier check) {
        return new Reuse(true, List.of(check), List.of());
    }

    /** That of a DataFrame which holds both. */
    public Reuse and(Reuse other) {
        return new Reuse(allowed && other.allowed, union(checks, other.checks), union(observed, other.observed));
    }

    private static <E> List<E> union(List<E> first, List<E> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        Set<E> all = new LinkedHashSet<>(first);
        all.addAll(second);
        return List.copyOf(all);
    }
}

package dev.sinter.metrics;

import dev.sinter.SinterException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one query did, from its text to its last row.
 *
 * <pre>{@code
 * QueryMetrics metrics = session.sql("SELECT city, count(*) FROM visits GROUP BY city").explainAnalyze();
 * for (OperatorMetrics operator : metrics.operators()) {
 *     System.out.println(operator.name() + " gave " + operator.rows() + " rows");
 * }
 * }</pre>
 *
 * @param id the query's number in its session, from 1
 * @param text the statement that the query is or was built on, or the empty string if it was built without SQL
 * @param failure what stopped the query, if it failed or was cancelled
 * @param phases the time on the clock of each phase, in order. The phases do not overlap
 * @param rows the rows that the query gave, or wrote
 * @param peakMemory the most bytes of its memory limit that the query held at one time
 * @param root the plan's top operator, or null if the query stopped before it was planned
 * @param subqueries the top operator of each plan that ran before the last: scalar subqueries, and the earlier queries
 *     of a statement that has several
 * @param optimizerSteps the rules that changed the plan, in order. They are recorded only when a query is analyzed or
 *     profiled, so a listener finds none for other queries
 */
public record QueryMetrics(
        long id,
        String text,
        Outcome outcome,
        @Nullable SinterException failure,
        Map<Phase, Duration> phases,
        long rows,
        long peakMemory,
        @Nullable OperatorMetrics root,
        List<OperatorMetrics> subqueries,
        List<StageMetrics> stages,
        List<OptimizerStep> optimizerSteps) {

    /** How a query ended. */
    public enum Outcome {
        SUCCEEDED,
        /** Its reader closed the result without reading to the end. */
        CLOSED_EARLY,
        /** It was cancelled, ran out of time or lost its session. */
        CANCELLED,
        FAILED
    }

    /** A part of a query's life. */
    public enum Phase {
        PARSING("parsing"),
        ANALYSIS("analysis"),
        OPTIMIZATION("optimization"),
        PLANNING("planning"),
        /** Generating the stages' source and compiling it. */
        CODE_GENERATION("code generation"),
        EXECUTION("execution");

        private final String label;

        Phase(String label) {
            this.label = label;
        }

        /** The name in lower case, for people. */
        public String label() {
            return label;
        }
    }

    /** A phase that is left out took no time. */
    public QueryMetrics {
        Map<Phase, Duration> all = new EnumMap<>(Phase.class);
        for (Phase phase : Phase.values()) {
            all.put(phase, phases.getOrDefault(phase, Duration.ZERO));
        }
        phases = Collections.unmodifiableMap(all);
        subqueries = List.copyOf(subqueries);
        stages = List.copyOf(stages);
        optimizerSteps = List.copyOf(optimizerSteps);
    }

    public Duration time(Phase phase) {
        return phases.getOrDefault(phase, Duration.ZERO);
    }

    /** The sum of the phases. */
    public Duration totalTime() {
        Duration total = Duration.ZERO;
        for (Duration time : phases.values()) {
            total = total.plus(time);
        }
        return total;
    }

    /** Every operator, each before its children: those of the plan, and then those of the subqueries. */
    public List<OperatorMetrics> operators() {
        Deque<OperatorMetrics> pending = new ArrayDeque<>(subqueries);
        if (root != null) {
            pending.push(root);
        }
        List<OperatorMetrics> all = new ArrayList<>();
        while (!pending.isEmpty()) {
            OperatorMetrics operator = pending.pop();
            all.add(operator);
            for (int i = operator.children().size() - 1; i >= 0; i--) {
                pending.push(operator.children().get(i));
            }
        }
        return Collections.unmodifiableList(all);
    }

    /** The bytes that all operators wrote to disk for lack of memory. */
    public long spilledBytes() {
        long bytes = 0;
        for (OperatorMetrics operator : operators()) {
            bytes += operator.spilledBytes();
        }
        return bytes;
    }

    /** The text of {@code EXPLAIN ANALYZE}. */
    @Override
    public String toString() {
        return MetricsText.of(this);
    }
}

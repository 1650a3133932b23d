package dev.sinter.execution.meter;

import dev.sinter.codegen.Stage;
import dev.sinter.context.DeepStack;
import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.StageMetrics;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Operator;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.runtime.meter.OperatorStats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects what one statement does in the engine. Any thread may ask for its {@link #progress()} or a {@link
 * #snapshot()} at any time; the rows are exact once the result has been closed.
 */
public final class QueryMeter {
    /**
     * The engine's part of {@link QueryMetrics}.
     *
     * @param root null if the query stopped before it was planned
     * @param planningTime without the time in which scalar subqueries ran or code was generated
     * @param codegenTime on the clock, though stages compile side by side
     */
    public record Snapshot(
            @Nullable OperatorMetrics root,
            List<OperatorMetrics> subqueries,
            List<StageMetrics> stages,
            Duration planningTime,
            Duration codegenTime,
            long peakMemory) {}

    /** The figures of a query that another engine runs. */
    public interface Elsewhere {
        double progress();

        OperatorMetrics root();
    }

    /** A stage's latest code. */
    record Compiled(WholeStageCodegenExec node, Stage stage) {}

    /** Null unless the query is observed. */
    private final @Nullable Observed observed;

    private final CodegenTotals totals;
    private volatile @Nullable Elsewhere elsewhere;

    private QueryMeter(CodegenTotals totals, @Nullable Observed observed) {
        this.totals = totals;
        this.observed = observed;
    }

    /** A meter that counts everything. */
    public static QueryMeter observing(CodegenTotals totals) {
        return new QueryMeter(totals, new Observed());
    }

    /** A meter that only adds to the totals. The query runs without counters, and its snapshot is empty. */
    public static QueryMeter totalsOnly(CodegenTotals totals) {
        return new QueryMeter(totals, null);
    }

    public boolean isObserving() {
        return observed != null;
    }

    public void readFrom(Elsewhere engine) {
        if (observed != null) {
            elsewhere = engine;
        }
    }

    /** An estimate from 0 to 1 of the work that is done, which never goes back. */
    public double progress() {
        Elsewhere engine = elsewhere;
        if (engine != null) {
            return engine.progress();
        }
        return observed == null ? 0 : observed.progress.fraction();
    }

    public Snapshot snapshot() {
        Elsewhere engine = elsewhere;
        if (engine != null) {
            return new Snapshot(engine.root(), List.of(), List.of(), Duration.ZERO, Duration.ZERO, 0);
        }
        return observed == null
                ? new Snapshot(null, List.of(), List.of(), Duration.ZERO, Duration.ZERO, 0)
                : observed.snapshot();
    }

    public OperatorMeter of(Operator operator) {
        return observed == null ? OperatorMeter.NONE : observed.statsOf(operator);
    }

    /** The context through which an operator reserves memory and spills. */
    public QueryContext contextOf(Operator operator, QueryContext query) {
        return observed == null ? query : observed.statsOf(operator).context(query);
    }

    /** Notes the context of a query that starts, for its peak memory. */
    public void started(QueryContext context) {
        if (observed != null) {
            observed.started(context);
        }
    }

    /** Notes the statement's plan, which is about to run. */
    public void planned(PhysicalPlan plan) {
        if (observed != null) {
            observed.add(plan, false);
            observed.progress.start(plan, 0);
        }
    }

    /** Notes a scalar subquery's plan, and a guess at the rows that the rest of the statement will handle. */
    public void plannedSubquery(PhysicalPlan plan, double rowsAfter) {
        if (observed != null) {
            observed.add(plan, true);
            observed.progress.start(plan, rowsAfter);
        }
    }

    public void compiled(WholeStageCodegenExec node, Stage stage) {
        totals.add(stage.cost());
        if (observed != null) {
            observed.add(new Compiled(node, stage));
        }
    }

    /** Puts the time from now on down to planning, code generation or execution, and returns the phase to go back to. */
    public QueryMetrics.@Nullable Phase enter(QueryMetrics.@Nullable Phase phase) {
        return observed == null ? null : observed.enter(phase);
    }

    private static final class Observed {
        final Progress progress = new Progress(this::statsOf);
        private final IdentityHashMap<Operator, OperatorStats> operatorStats = new IdentityHashMap<>();
        private final IdentityHashMap<PhysicalPlan, Double> estimates = new IdentityHashMap<>();
        private final List<PhysicalPlan> subqueries = new ArrayList<>();
        private final List<Compiled> stages = new ArrayList<>();
        private @Nullable PhysicalPlan root;
        private @Nullable QueryContext context;
        private QueryMetrics.@Nullable Phase phase;
        private int compiling;
        private long phaseStart;
        private long planningNanos;
        private long codegenNanos;

        synchronized OperatorStats statsOf(Operator operator) {
            OperatorStats stats = operatorStats.get(operator);
            if (stats == null) {
                stats = new OperatorStats();
                operatorStats.put(operator, stats);
            }
            return stats;
        }

        synchronized void started(QueryContext query) {
            context = query;
        }

        /** The estimates are taken now, since the planner's estimator is not for other threads. */
        synchronized void add(PhysicalPlan plan, boolean subquery) {
            plan.forEach(operator -> estimates.put(operator, operator.estimatedRows()));
            if (subquery) {
                subqueries.add(plan);
            } else {
                root = plan;
            }
        }

        synchronized void add(Compiled compiled) {
            stages.add(compiled);
        }

        /** In a recursion, several workers may be compiling at once. */
        synchronized QueryMetrics.@Nullable Phase enter(QueryMetrics.@Nullable Phase next) {
            addElapsed();
            QueryMetrics.Phase before = phase;
            if (next == QueryMetrics.Phase.CODE_GENERATION) {
                compiling++;
            } else {
                compiling = Math.max(0, compiling - 1);
                phase = next;
            }
            return before;
        }

        private void addElapsed() {
            long now = System.nanoTime();
            if (compiling > 0) {
                codegenNanos += now - phaseStart;
            } else if (phase == QueryMetrics.Phase.PLANNING) {
                planningNanos += now - phaseStart;
            }
            phaseStart = now;
        }

        Snapshot snapshot() {
            return isDeep() && !DeepStack.isCurrent() ? DeepStack.call(this::snapshotHere) : snapshotHere();
        }

        private synchronized boolean isDeep() {
            boolean deep = root != null && root.isDeep();
            for (PhysicalPlan subquery : subqueries) {
                deep |= subquery.isDeep();
            }
            return deep;
        }

        private synchronized Snapshot snapshotHere() {
            addElapsed();
            MetricsBuilder builder = new MetricsBuilder(this::statsOf, estimates, stages);
            OperatorMetrics top = root == null ? null : builder.operator(root);
            List<OperatorMetrics> subqueryTops = new ArrayList<>();
            for (PhysicalPlan subquery : subqueries) {
                subqueryTops.add(builder.operator(subquery));
            }
            return new Snapshot(
                    top,
                    List.copyOf(subqueryTops),
                    builder.stages(),
                    Duration.ofNanos(planningNanos),
                    Duration.ofNanos(codegenNanos),
                    context == null ? 0 : context.memory().peak());
        }
    }
}

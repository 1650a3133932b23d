package dev.sinter.optimizer;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.optimizer.cost.AggregateBesideDistinct;
import dev.sinter.optimizer.cost.PushAggregateThroughJoin;
import dev.sinter.optimizer.cost.ReorderJoins;
import dev.sinter.optimizer.cost.ReuseSubplans;
import dev.sinter.optimizer.grouping.GroupObjectsByCodes;
import dev.sinter.optimizer.grouping.RemoveDependentKeys;
import dev.sinter.optimizer.grouping.RemoveRedundantDistinct;
import dev.sinter.optimizer.grouping.RewriteDistinctAggregates;
import dev.sinter.optimizer.predicate.PushDownPredicates;
import dev.sinter.optimizer.projection.CollapseProjects;
import dev.sinter.optimizer.projection.PruneColumns;
import dev.sinter.optimizer.simplify.SimplifyExpressions;
import dev.sinter.optimizer.subquery.RewriteSubqueries;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.rule.Rule;
import dev.sinter.rule.RuleExecutor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns an analyzed plan into one that gives the same rows sooner. The result reads pinned snapshots, so it is good for
 * one execution. It has no DISTINCT aggregate call, and no subquery but uncorrelated scalar ones.
 */
public final class Optimizer extends RuleExecutor<LogicalPlan> {
    private static final Strategy ONCE = new Once();
    private static final Strategy ONE_PASS = new FixedPoint(1);
    private static final Strategy UNTIL_STABLE = new FixedPoint(20);

    private final Settings settings;
    private final boolean wholeQuery;
    private final boolean minimal;
    private final Cancellation cancellation;
    private final @Nullable QueryContext running;
    private final List<Rule<LogicalPlan>> userRules;
    private final @Nullable StepRecorder steps;

    public Optimizer(Settings settings) {
        this(settings, true, false, List.of(), null, null);
    }

    private Optimizer(
            Settings settings,
            boolean wholeQuery,
            boolean minimal,
            List<Rule<LogicalPlan>> userRules,
            @Nullable QueryContext running,
            @Nullable StepRecorder steps) {
        this.steps = steps;
        this.running = running;
        this.cancellation = running == null ? new Cancellation() : running.cancellation();
        this.userRules = userRules;
        this.settings = settings;
        this.wholeQuery = wholeQuery;
        this.minimal = minimal;
    }

    /** Runs only the rules without which a plan cannot run, so that tests can check the others against it. */
    public static Optimizer minimal(Settings settings) {
        return new Optimizer(settings, true, true, List.of(), null, null);
    }

    /** This optimizer with the application's rules, which run once, before operators are moved. */
    public Optimizer with(List<Rule<LogicalPlan>> rules) {
        return rules.isEmpty() ? this : new Optimizer(settings, wholeQuery, minimal, rules, running, steps);
    }

    /** This optimizer for a query that is about to run, and may be stopped. */
    public Optimizer within(QueryContext query) {
        return new Optimizer(settings, wholeQuery, minimal, userRules, query, steps);
    }

    /** This optimizer, recording what each rule changes. A scalar subquery's optimization is one step. */
    public Optimizer recordedBy(StepRecorder recorder) {
        return new Optimizer(settings, wholeQuery, minimal, userRules, running, recorder);
    }

    @Override
    protected void changed(Batch<LogicalPlan> batch, Rule<LogicalPlan> rule, LogicalPlan before, LogicalPlan after) {
        if (steps != null) {
            steps.record(batch.name(), rule.name(), before, after);
        }
    }

    @Override
    protected void poll() {
        cancellation.check();
    }

    @Override
    protected List<Batch<LogicalPlan>> batches() {
        Batch<LogicalPlan> snapshots = new Batch<>(
                "Snapshots", ONCE, wholeQuery ? List.of(new PinSnapshots(settings, cancellation, running)) : List.of());
        Batch<LogicalPlan> subqueries = new Batch<>("Subqueries", ONCE, List.of(new RewriteSubqueries()));
        Batch<LogicalPlan> distinctCalls =
                new Batch<>("Distinct calls", ONCE, List.of(new RewriteDistinctAggregates()));
        Batch<LogicalPlan> scalarSubqueries = new Batch<>(
                "Scalar subqueries",
                ONCE,
                List.of(new OptimizeSubqueries(new Optimizer(settings, false, minimal, List.of(), running, null))));
        Batch<LogicalPlan> ofUser = new Batch<>("User rules", ONE_PASS, userRules);
        if (minimal) {
            return List.of(snapshots, subqueries, ofUser, distinctCalls, scalarSubqueries);
        }
        Rule<LogicalPlan> simplify = new SimplifyExpressions(settings.foldConstants(), cancellation);
        return List.of(
                snapshots,
                subqueries,
                new Batch<>("Expressions", ONCE, List.of(new EliminateSerialization(), simplify)),
                ofUser,
                new Batch<>(
                        "Operators",
                        UNTIL_STABLE,
                        List.of(
                                PruneColumns.atSources(),
                                new PushDownPredicates(),
                                new CollapseProjects(),
                                simplify,
                                new PropagateEmptyRelations(),
                                new FlattenUnions(),
                                new RemoveRedundantDistinct(),
                                new RemoveUnseenSorts(),
                                new PushDownLimits())),
                new Batch<>("Partitions", ONE_PASS, List.of(new PrunePartitions(cancellation))),
                new Batch<>("Join order", ONE_PASS, List.of(new ReorderJoins())),
                new Batch<>(
                        "Early aggregation",
                        ONE_PASS,
                        List.of(new PushAggregateThroughJoin(), new AggregateBesideDistinct())),
                distinctCalls,
                new Batch<>("Grouping keys", ONCE, List.of(new RemoveDependentKeys())),
                new Batch<>("Object keys", ONCE, List.of(new GroupObjectsByCodes())),
                new Batch<>("Columns", ONCE, List.of(PruneColumns.everywhere())),
                new Batch<>("Projections", ONCE, List.of(new CollapseProjects())),
                new Batch<>("Fields", ONE_PASS, List.of(new PruneFields())),
                scalarSubqueries,
                new Batch<>("Reuse", ONCE, wholeQuery ? List.of(new ReuseSubplans()) : List.of()));
    }

    @Override
    protected @Nullable String violation(LogicalPlan before, LogicalPlan after) {
        return PlanInvariants.violation(before, after);
    }
}

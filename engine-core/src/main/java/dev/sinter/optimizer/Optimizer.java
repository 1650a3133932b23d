package dev.sinter.optimizer;

import dev.sinter.context.Settings;
import dev.sinter.optimizer.cost.PushAggregateThroughJoin;
import dev.sinter.optimizer.cost.ReorderJoins;
import dev.sinter.optimizer.cost.ReuseSubplans;
import dev.sinter.optimizer.grouping.RemoveDependentKeys;
import dev.sinter.optimizer.grouping.RemoveRedundantDistinct;
import dev.sinter.optimizer.grouping.RewriteDistinctAggregates;
import dev.sinter.optimizer.predicate.PushDownPredicates;
import dev.sinter.optimizer.simplify.SimplifyExpressions;
import dev.sinter.optimizer.subquery.RewriteSubqueries;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.Rule;
import dev.sinter.tree.RuleExecutor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns an analyzed plan into one that gives the same rows sooner. The result reads pinned snapshots, so it is good for
 * one execution. It has no DISTINCT aggregate call, and no subquery but uncorrelated scalar ones.
 */
public final class Optimizer extends RuleExecutor<LogicalPlan> {
    private static final Strategy ONCE = new Once();
    private static final Strategy UNTIL_STABLE = new FixedPoint(20);

    private final Settings settings;
    private final boolean wholeQuery;

    public Optimizer(Settings settings) {
        this(settings, true);
    }

    private Optimizer(Settings settings, boolean wholeQuery) {
        this.settings = settings;
        this.wholeQuery = wholeQuery;
    }

    @Override
    protected List<Batch<LogicalPlan>> batches() {
        Rule<LogicalPlan> simplify = new SimplifyExpressions(settings.foldConstants());
        return List.of(
                new Batch<>("Snapshots", ONCE, wholeQuery ? List.of(new PinSnapshots()) : List.of()),
                new Batch<>("Subqueries", ONCE, List.of(new RewriteSubqueries())),
                new Batch<>("Expressions", ONCE, List.of(simplify)),
                new Batch<>(
                        "Operators",
                        UNTIL_STABLE,
                        List.of(
                                new PushDownPredicates(),
                                PruneColumns.atSources(),
                                new CollapseProjects(),
                                simplify,
                                new PropagateEmptyRelations(),
                                new FlattenUnions(),
                                new RemoveRedundantDistinct(),
                                new RemoveUnseenSorts(),
                                new PushDownLimits())),
                new Batch<>("Join order", new FixedPoint(1), List.of(new ReorderJoins())),
                new Batch<>("Early aggregation", new FixedPoint(1), List.of(new PushAggregateThroughJoin())),
                new Batch<>("Distinct calls", ONCE, List.of(new RewriteDistinctAggregates())),
                new Batch<>("Grouping keys", ONCE, List.of(new RemoveDependentKeys())),
                new Batch<>("Columns", ONCE, List.of(PruneColumns.everywhere())),
                new Batch<>("Projections", ONCE, List.of(new CollapseProjects())),
                new Batch<>("Scalar subqueries", ONCE, List.of(new OptimizeSubqueries(new Optimizer(settings, false)))),
                new Batch<>("Reuse", ONCE, wholeQuery ? List.of(new ReuseSubplans()) : List.of()));
    }

    @Override
    protected @Nullable String violation(LogicalPlan before, LogicalPlan after) {
        return PlanInvariants.violation(before, after);
    }
}

package dev.sinter.optimizer.cost;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import java.util.List;

/**
 * Chooses the order of each group of joins by estimated cost. A group is the inner joins that adjoin each other, with the
 * left outer, semi, anti and existence joins, the filters and the column-only projections among them.
 *
 * <pre>
 * (big x other) JOIN small ON big.k = small.k AND other.k = small.j   =>   big JOIN (other JOIN small)
 * </pre>
 */
public final class ReorderJoins implements Rule<LogicalPlan> {
    /** A gain smaller than this is noise in the estimates, and no reason to leave the order as written. */
    private static final double WORTHWHILE = 0.98;

    @Override
    public int needs() {
        return NodeKinds.JOIN;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return reorder(plan, new Estimator());
    }

    private static LogicalPlan reorder(LogicalPlan plan, Estimator estimator) {
        if (!plan.has(NodeKinds.JOIN)) {
            return plan;
        }
        if (plan instanceof Project || !JoinGraph.isGroup(plan)) {
            return plan.mapChildren(child -> reorder(child, estimator));
        }
        if (JoinGraph.isTooLarge(plan)) {
            return withOutputOf(plan, new GreedyJoinOrder(estimator, input -> reorder(input, estimator)).order(plan));
        }
        LogicalPlan group = JoinGraph.mapRelations(plan, relation -> reorder(relation, estimator));
        List<LogicalPlan> relations = JoinGraph.relationsOf(group);
        if (relations.size() < 3) {
            return group;
        }
        JoinGraph graph = new JoinGraph(group, relations);
        JoinCosts costs = new JoinCosts(graph, estimator);
        JoinTree best = new JoinSearch(graph, costs).best();
        if (graph.isAsAssembled() && best.cost() >= WORTHWHILE * costs.written().cost()) {
            return group;
        }
        return withOutputOf(group, new JoinAssembly(graph, estimator).assemble(best));
    }

    private static LogicalPlan withOutputOf(LogicalPlan group, LogicalPlan result) {
        return result.output().equals(group.output()) ? result : new Project(group.output(), result);
    }
}

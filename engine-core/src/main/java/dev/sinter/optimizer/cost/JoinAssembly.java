package dev.sinter.optimizer.cost;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Builds the plan for a join tree, with each condition at the lowest place that it may have. */
final class JoinAssembly {
    private final JoinGraph graph;
    private final Estimator estimator;

    JoinAssembly(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        this.estimator = estimator;
    }

    LogicalPlan assemble(JoinTree tree) {
        JoinTree left = tree.left();
        JoinTree right = tree.right();
        if (left == null || right == null) {
            List<Expression> tests = new ArrayList<>();
            for (JoinGraph.Condition condition : graph.conditions) {
                if (condition.needs() == tree.relations()) {
                    tests.add(condition.test());
                }
            }
            return Filter.of(tests, graph.relations[Long.numberOfTrailingZeros(tree.relations())]);
        }
        if (graph.isAttached(right.relations())) {
            Join join = Objects.requireNonNull(graph.attachments[Long.numberOfTrailingZeros(right.relations())]);
            List<Expression> tests = new ArrayList<>();
            for (JoinGraph.Condition condition : due(left.relations(), right.relations())) {
                tests.add(condition.test());
            }
            return Filter.of(tests, join.with(assemble(left), join.right(), join.condition()));
        }
        return left.rows() >= right.rows() ? inner(left, right) : inner(right, left);
    }

    private LogicalPlan inner(JoinTree left, JoinTree right) {
        List<Expression> on = new ArrayList<>();
        for (JoinGraph.Equivalence equivalence : graph.equivalences) {
            long first = equivalence.relations & left.relations();
            long second = equivalence.relations & right.relations();
            if (first != 0 && second != 0) {
                on.add(Comparison.equal(ofLargest(equivalence, first), ofLargest(equivalence, second)));
            }
        }
        List<Expression> after = new ArrayList<>();
        for (JoinGraph.Condition condition : due(left.relations(), right.relations())) {
            // A hash key is computed for every row of its side, matched or not.
            boolean unsafeKey = JoinKeys.isEquality(condition.test())
                    && !condition.isKeyBetween(left.relations(), right.relations());
            (condition.canFail() && (unsafeKey || !after.isEmpty()) ? after : on).add(condition.test());
        }
        return Filter.of(after, new Join(JoinType.INNER, assemble(left), assemble(right), And.of(on)));
    }

    /** The conditions that a join makes due, in their written order. */
    private List<JoinGraph.Condition> due(long left, long right) {
        List<JoinGraph.Condition> due = new ArrayList<>();
        for (JoinGraph.Condition condition : graph.conditions) {
            if (JoinGraph.isDue(condition, left, right)) {
                due.add(condition);
            }
        }
        return due;
    }

    /** The column of the largest relation, where a run-time filter on it saves the most. */
    private Attribute ofLargest(JoinGraph.Equivalence equivalence, long set) {
        int largest = Long.numberOfTrailingZeros(set);
        for (long rest = set; rest != 0; rest &= rest - 1) {
            int relation = Long.numberOfTrailingZeros(rest);
            if (estimator.rows(graph.relations[relation]) > estimator.rows(graph.relations[largest])) {
                largest = relation;
            }
        }
        return equivalence.column(largest);
    }
}

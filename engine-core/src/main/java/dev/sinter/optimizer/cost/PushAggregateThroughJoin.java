package dev.sinter.optimizer.cost;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Groups an input of one or more joins before joining it, as far down as leaves them several times fewer rows.
 *
 * <pre>
 * Aggregate [name], [count(v)]            Aggregate [name], [sum(n)]
 * +- Join id = k                     =>   +- Join id = k
 *    :- Small                                :- Small
 *    +- Big                                  +- Aggregate [k], [count(v) AS n], Big
 * </pre>
 */
public final class PushAggregateThroughJoin implements Rule<LogicalPlan> {
    private static final double LEAST_REDUCTION = 5;
    /** Joins that keep less of the input than this do better to filter it first. */
    private static final double LEAST_MATCHED = 0.5;
    /** So many groups are cheap. More must be about as many as the aggregate has anyway, or joining first costs less. */
    private static final double FEW_GROUPS = 20_000;

    private static final double MOST_GROWTH = 10;

    @Override
    public int needs() {
        return NodeKinds.JOIN;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        Estimator estimator = new Estimator();
        return plan.transformDown(node -> node instanceof Aggregate aggregate
                ? push(aggregate, estimator)
                : node instanceof Join join ? thinRight(join, estimator) : node);
    }

    /** A semi or anti join sees only the distinct rows of its right side, as a grouping with no calls does. */
    private static LogicalPlan thinRight(Join join, Estimator estimator) {
        if (!testsRight(join) || !(unprojected(join.right()) instanceof Join right) || !Safety.isDeterministic(join)) {
            return join;
        }
        Set<Attribute> read = join.references();
        read.retainAll(right.outputSet());
        Split split = below(right, read, false, new Aggregate(List.copyOf(read), List.of(), right), estimator);
        return split == null ? join : join.withChildren(List.of(join.left(), split.plan));
    }

    private static boolean testsRight(Join join) {
        return join.type() == JoinType.LEFT_SEMI || join.type() == JoinType.LEFT_ANTI;
    }

    private static LogicalPlan push(Aggregate aggregate, Estimator estimator) {
        if (!(unprojected(aggregate.child()) instanceof Join join) || !Safety.isDeterministic(aggregate)) {
            return aggregate;
        }
        Set<Attribute> read = new HashSet<>();
        for (NamedExpression key : aggregate.keys()) {
            key.addReferences(read);
        }
        Split split = below(join, read, false, aggregate, estimator);
        return split == null ? aggregate : split.calls.finish(split.plan);
    }

    /** Joins with an aggregate under them, and the calls that it has the first parts of. */
    private record Split(SplitCalls calls, LogicalPlan plan) {}

    private static LogicalPlan unprojected(LogicalPlan plan) {
        return plan instanceof Project project && project.definitions().isEmpty() ? unprojected(project.child()) : plan;
    }

    /** Groups the lowest input under a join for which that pays. */
    private static @Nullable Split below(
            Join join, Set<Attribute> readAbove, boolean paddedAbove, Aggregate aggregate, Estimator estimator) {
        JoinType type = join.type();
        if (!(type == JoinType.INNER || type == JoinType.LEFT_OUTER || type == JoinType.RIGHT_OUTER || testsRight(join))
                || !Safety.isDeterministic(join)) {
            return null;
        }
        Join swapped = filterFirst(join, readAbove);
        Split lowered = swapped == null ? null : below(swapped, readAbove, paddedAbove, aggregate, estimator);
        if (lowered != null) {
            return lowered;
        }
        Set<Attribute> read = join.references();
        read.addAll(readAbove);
        for (int side = 0; side < (testsRight(join) ? 1 : 2); side++) {
            LogicalPlan input = join.child(side);
            boolean padded = paddedAbove || (side == 0 ? type.keepsUnmatchedRight() : type.keepsUnmatchedLeft());
            SplitCalls calls = input instanceof Aggregate ? null : SplitCalls.of(aggregate, input, padded);
            if (calls == null) {
                continue;
            }
            Split split =
                    unprojected(input) instanceof Join lower ? below(lower, read, padded, aggregate, estimator) : null;
            if (split == null) {
                List<Attribute> keys = calls.keys(read);
                if (!pays(aggregate, join, input, keys, estimator)) {
                    continue;
                }
                split = new Split(calls, calls.start(keys));
            }
            List<LogicalPlan> inputs = new ArrayList<>(join.children());
            inputs.set(side, split.plan);
            return new Split(split.calls, join.withChildren(inputs));
        }
        return null;
    }

    /**
     * Swaps a join that only filters with the lowest one, whose columns are read later, so that a grouping between the two
     * needs no key for the filter. Null if there are no such joins.
     */
    private static @Nullable Join filterFirst(Join upper, Set<Attribute> readAbove) {
        if (upper.type() != JoinType.INNER
                || !(unprojected(upper.left()) instanceof Join lower)
                || lower.type() != JoinType.INNER
                || unprojected(lower.left()) instanceof Join
                || !Collections.disjoint(readAbove, upper.right().outputSet())
                || Collections.disjoint(readAbove, lower.right().outputSet())
                || !Collections.disjoint(upper.references(), lower.right().outputSet())
                || !Safety.isDeterministic(lower)
                || upper.condition().canFail()
                || lower.condition().canFail()) {
            return null;
        }
        return (Join) lower.with(
                upper.with(lower.left(), upper.right(), upper.condition()), lower.right(), lower.condition());
    }

    private static boolean pays(
            Aggregate aggregate, Join join, LogicalPlan input, List<Attribute> keys, Estimator estimator) {
        for (Attribute key : keys) {
            if (!Safety.equalMeansSame(key.type())
                    || !estimator.columns(input).column(key).measured()) {
                return false;
            }
        }
        double rows = estimator.rows(input);
        double groups = estimator.groups(input, keys);
        return !keys.isEmpty()
                && groups * LEAST_REDUCTION <= rows
                && Math.min(estimator.rows(join), estimator.rows(aggregate.child())) >= LEAST_MATCHED * rows
                && (groups <= FEW_GROUPS
                        || (TreeNode.identical(join, unprojected(aggregate.child()))
                                && !aggregate.aggregates().isEmpty())
                        || groups <= MOST_GROWTH * estimator.rows(aggregate));
    }
}

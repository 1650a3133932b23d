package dev.sinter.optimizer;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.optimizer.projection.Projections;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.UnaryNode;
import dev.sinter.plan.Union;
import dev.sinter.rule.BottomUpRule;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the work on inputs that provably have no rows, and filters that keep every row.
 *
 * <pre>
 * Join LEFT_OUTER            Project [a, NULL AS b]
 *   Scan [a]           =>      Scan [a]
 *   Filter false
 *     Scan [b]
 * </pre>
 */
public final class PropagateEmptyRelations extends BottomUpRule<LogicalPlan> {
    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (plan instanceof Join join) {
            return join(join);
        }
        if (plan instanceof Union union) {
            return union(union);
        }
        if (plan instanceof Filter filter && filter.condition().equals(Literal.TRUE)) {
            return filter.child();
        }
        return plan instanceof UnaryNode unary && givesNothing(unary) ? LocalRelation.empty(plan.output()) : plan;
    }

    private static boolean givesNothing(UnaryNode plan) {
        if (plan instanceof Filter filter && filter.condition().equals(Literal.FALSE)) {
            return true;
        }
        if (plan instanceof Limit limit && limit.count() == 0) {
            return true;
        }
        if (plan instanceof Aggregate aggregate && (aggregate.keys().isEmpty() || aggregate.groupingSets() != null)) {
            return false;
        }
        return isEmpty(plan.child());
    }

    private static LogicalPlan join(Join join) {
        boolean noLeft = isEmpty(join.left());
        boolean noRight = isEmpty(join.right());
        if (!noLeft && !noRight && !join.condition().equals(Literal.FALSE)) {
            return join;
        }
        boolean givesLeft = !noLeft && join.type().keepsUnmatchedLeft();
        boolean givesRight = !noRight && join.type().keepsUnmatchedRight();
        if (givesLeft == givesRight) {
            return givesLeft ? join : LocalRelation.empty(join.output());
        }
        Attribute exists = join.exists();
        return exists != null
                ? Projections.append(join.left(), exists.defineAs(Literal.FALSE))
                : Projections.pad(givesLeft ? join.left() : join.right(), join.output());
    }

    private static LogicalPlan union(Union union) {
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : union.children()) {
            if (!isEmpty(input)) {
                inputs.add(input);
            }
        }
        if (inputs.size() == union.children().size()) {
            return union;
        }
        if (inputs.isEmpty()) {
            return LocalRelation.empty(union.output());
        }
        return inputs.size() == 1
                ? Projections.rename(inputs.get(0), union.output())
                : new Union(inputs, union.output());
    }

    private static boolean isEmpty(LogicalPlan plan) {
        return plan instanceof LeafNode && plan.maxRows() == 0;
    }
}

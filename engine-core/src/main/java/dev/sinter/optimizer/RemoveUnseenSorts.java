package dev.sinter.optimizer;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.AggregateFunction;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes a sort whose order cannot show in the result.
 *
 * <pre>
 * Aggregate [count(1)]        Aggregate [count(1)]
 *   Sort a               =>     Scan
 *     Scan
 * </pre>
 */
public final class RemoveUnseenSorts implements Rule<LogicalPlan> {
    @Override
    public int needs() {
        return NodeKinds.SORT;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return remove(plan, true);
    }

    private static LogicalPlan remove(LogicalPlan plan, boolean seen) {
        if (!plan.has(NodeKinds.SORT)) {
            return plan;
        }
        if (plan instanceof Sort sort && (!seen || sort.maxRows() <= 1)) {
            return remove(sort.child(), seen);
        }
        List<LogicalPlan> inputs = new ArrayList<>(2);
        boolean inputSeen = seesInputOrder(plan, seen);
        for (LogicalPlan input : plan.children()) {
            inputs.add(remove(input, inputSeen));
        }
        return plan.withChildren(inputs);
    }

    private static boolean seesInputOrder(LogicalPlan plan, boolean seen) {
        if (plan instanceof Project || plan instanceof Filter || plan instanceof Union || plan instanceof Hinted) {
            return seen || !Safety.isDeterministic(plan);
        }
        if (plan instanceof Aggregate aggregate) {
            for (int i = 0; i < aggregate.aggregates().size(); i++) {
                if (!ignoresOrder(AggregateCall.of(aggregate, i))) {
                    return true;
                }
            }
            return !Safety.isDeterministic(plan);
        }
        // As in Spark, a sort below a generator stays, and so orders the rows that tie in a later one.
        return !(plan instanceof Sort || plan instanceof Join);
    }

    private static boolean ignoresOrder(AggregateCall call) {
        AggregateFunction function = call.function();
        return function.equals(Aggregates.COUNT)
                || function.equals(Aggregates.MIN)
                || function.equals(Aggregates.MAX)
                || ((Aggregates.isSum(function) || function.equals(Aggregates.AVG))
                        && !call.type().isFloating());
    }
}

package dev.sinter.optimizer.subquery;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.AggregateFunction;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Window;
import java.util.List;

/** The rows for which subqueries are evaluated. It grows as they are joined to it. */
final class OuterRows {
    private LogicalPlan plan;
    /** The plan before any subquery: it has every value that the grown plan has, and is cheaper to compute again. */
    private LogicalPlan original;

    OuterRows(LogicalPlan plan) {
        this.plan = plan;
        this.original = plan;
    }

    LogicalPlan plan() {
        return plan;
    }

    void grow(LogicalPlan grown) {
        plan = grown;
    }

    /**
     * The distinct values of some columns, by position, under new attributes.
     *
     * @param exact whether values of rows that have been filtered out, or that fail the guard, must be left out
     */
    LogicalPlan domain(List<Attribute> columns, boolean exact, List<Expression> guard) {
        LogicalPlan source = exact || !original.outputSet().containsAll(columns) ? plan : original;
        if (!isRepeatable(source)) {
            plan = repeatable(plan);
            original = plan;
            source = plan;
        }
        return Renaming.withNewIds(new Aggregate(columns, List.of(), exact ? Filter.of(guard, source) : source));
    }

    /** The plan in a form whose copies are sure to give the same rows. */
    static LogicalPlan repeatable(LogicalPlan plan) {
        return isRepeatable(plan) ? plan : new Shared(Attribute.newId(), plan);
    }

    private static boolean isRepeatable(LogicalPlan plan) {
        if (plan instanceof Shared) {
            return true;
        }
        if (plan instanceof Window
                || (plan instanceof Limit limit && limit.child().maxRows() > 1)) {
            return false;
        }
        for (Expression expression : plan.expressions()) {
            if (expression.exists(OuterRows::varies)) {
                return false;
            }
        }
        for (LogicalPlan child : plan.children()) {
            if (!isRepeatable(child)) {
                return false;
            }
        }
        return true;
    }

    /** Most aggregates depend on the order of their input, a floating-point sum in its last digits. */
    private static boolean varies(Expression node) {
        if (node instanceof AggregateCall call) {
            AggregateFunction function = call.function();
            return !(function.equals(Aggregates.COUNT)
                    || function.equals(Aggregates.MIN)
                    || function.equals(Aggregates.MAX)
                    || (Aggregates.isSum(function) && !call.type().isFloating()));
        }
        return node instanceof SubqueryExpression subquery ? !isRepeatable(subquery.plan()) : !node.nodeDeterministic();
    }
}

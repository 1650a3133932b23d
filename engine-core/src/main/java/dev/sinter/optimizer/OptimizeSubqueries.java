package dev.sinter.optimizer;

import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import dev.sinter.rule.RuleExecutor;
import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;

/**
 * Optimizes the plan of each scalar subquery as a query of its own. An instance serves one query.
 *
 * <pre>
 * Filter a = scalarsubquery(plan)  =>  Filter a = scalarsubquery(optimized plan)
 * </pre>
 */
final class OptimizeSubqueries implements Rule<LogicalPlan> {
    private final RuleExecutor<LogicalPlan> optimizer;
    private final IdentityHashMap<LogicalPlan, LogicalPlan> optimized = new IdentityHashMap<>();

    OptimizeSubqueries(RuleExecutor<LogicalPlan> optimizer) {
        this.optimizer = optimizer;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return mapSubqueries(plan.mapChildren(this::apply), this::optimize);
    }

    /** Maps the plans of the subqueries in one operator's own expressions. */
    static LogicalPlan mapSubqueries(LogicalPlan operator, UnaryOperator<LogicalPlan> function) {
        return operator.transformExpressionsUp(node -> node instanceof SubqueryExpression subquery
                ? subquery.withPlan(function.apply(subquery.plan()))
                : node);
    }

    private LogicalPlan optimize(LogicalPlan subquery) {
        LogicalPlan result = optimized.get(subquery);
        if (result == null) {
            result = optimizer.execute(subquery);
            optimized.put(subquery, result);
            optimized.put(result, result);
        }
        return result;
    }
}

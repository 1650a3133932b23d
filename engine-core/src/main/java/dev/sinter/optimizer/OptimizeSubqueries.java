package dev.sinter.optimizer;

import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.RuleExecutor;
import java.util.IdentityHashMap;

/**
 * Optimizes the plan of each scalar subquery as a query of its own. An instance serves one query.
 *
 * <pre>
 * Filter a = scalarsubquery(plan)  =>  Filter a = scalarsubquery(optimized plan)
 * </pre>
 */
final class OptimizeSubqueries extends BottomUpRule<LogicalPlan> {
    private final RuleExecutor<LogicalPlan> optimizer;
    private final IdentityHashMap<LogicalPlan, LogicalPlan> optimized = new IdentityHashMap<>();

    OptimizeSubqueries(RuleExecutor<LogicalPlan> optimizer) {
        super(NodeKinds.SUBQUERY);
        this.optimizer = optimizer;
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        return plan.transformExpressionsUp(
                NodeKinds.SUBQUERY,
                node -> node instanceof SubqueryExpression subquery
                        ? subquery.withPlan(optimize(subquery.plan()))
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

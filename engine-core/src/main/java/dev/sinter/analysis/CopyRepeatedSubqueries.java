package dev.sinter.analysis;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.tree.Rule;
import java.util.HashSet;
import java.util.Set;

/** Gives new ids to a subquery that a rewrite repeated, as BETWEEN does with its first operand. */
final class CopyRepeatedSubqueries implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        Set<Attribute> seen = new HashSet<>();
        return plan.transformAllExpressions(node -> node instanceof SubqueryExpression subquery
                ? subquery.withPlan(distinct(subquery.plan(), seen))
                : node);
    }

    private LogicalPlan distinct(LogicalPlan subquery, Set<Attribute> seen) {
        LogicalPlan plan = apply(subquery);
        boolean repeated = false;
        for (Attribute attribute : Renaming.produced(plan)) {
            repeated |= !seen.add(attribute);
        }
        return repeated ? Renaming.withNewIds(plan) : plan;
    }
}

package dev.sinter.analysis;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import java.util.HashSet;
import java.util.Set;

/** Gives new ids to a subquery that a rewrite repeated, as BETWEEN does with its first operand. */
final class CopyRepeatedSubqueries implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.hasSubquery() ? copyRepeated(plan, new HashSet<>()) : plan;
    }

    private LogicalPlan copyRepeated(LogicalPlan plan, Set<Attribute> seen) {
        if (!plan.hasSubquery()) {
            return plan;
        }
        return plan.mapChildren(child -> copyRepeated(child, seen))
                .transformExpressionsUp(
                        NodeKinds.SUBQUERY,
                        node -> node instanceof SubqueryExpression subquery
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

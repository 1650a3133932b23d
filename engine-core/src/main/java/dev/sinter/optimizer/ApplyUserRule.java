package dev.sinter.optimizer;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.rule.Rule;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs one of the application's rules once on a query and on each of its subqueries. What the rule gives is checked
 * every time, and not only under test.
 */
public record ApplyUserRule(String name, UnaryOperator<LogicalPlan> rule) implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan original) {
        LogicalPlan plan = inSubqueries(original);
        LogicalPlan result;
        try {
            result = rule.apply(plan);
        } catch (RuntimeException | Error thrown) {
            throw new UserCode("the optimizer rule " + Names.quote(name), rule.getClass()).failure(thrown);
        }
        String violation = TreeNode.identical(result, plan) ? null : violation(plan, result);
        if (violation != null) {
            throw new SinterException("38000", "The optimizer rule " + Names.quote(name) + " " + violation);
        }
        return result;
    }

    private LogicalPlan inSubqueries(LogicalPlan plan) {
        return plan.mapChildren(this::inSubqueries)
                .transformExpressionsUp(node ->
                        node instanceof SubqueryExpression subquery ? subquery.withPlan(apply(subquery.plan())) : node);
    }

    private static @Nullable String violation(LogicalPlan before, @Nullable LogicalPlan after) {
        if (after == null || !after.resolved()) {
            return after == null ? "returned null" : "left something unresolved in\n" + after;
        }
        for (LogicalPlan operator : after.collect(LogicalPlan.class)) {
            if (operator instanceof TableRelation) {
                return "added a table that the query does not read";
            }
            if (operator instanceof Filter filter && filter.condition().type() != AtomicType.BOOLEAN) {
                return "made a filter of " + filter.condition() + ", which is not a condition";
            }
            for (Expression expression : operator.expressions()) {
                if (expression.exists(ApplyUserRule::mixesTypes)) {
                    return "compared values of different types in " + expression;
                }
            }
        }
        return PlanInvariants.violation(before, after);
    }

    private static boolean mixesTypes(Expression node) {
        return node instanceof Comparison
                && node.child(0).type().layout() != node.child(1).type().layout();
    }
}

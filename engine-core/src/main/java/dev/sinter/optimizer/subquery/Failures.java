package dev.sinter.optimizer.subquery;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Recursion;

/** Tells whether the rows that something is evaluated on decide if it raises an error. */
final class Failures {
    private Failures() {}

    /** Constants have not been folded yet, and one such as a date plus an interval is no reason to hold anything back. */
    static boolean possible(Expression expression, Facts facts) {
        if (!expression.canFail()) {
            return false;
        }
        Expression varying = expression.transformDown(
                node -> node.foldable() && Safety.canFail(node, facts) ? new Attribute("constant", node.type()) : node);
        return Safety.canFail(varying, facts);
    }

    static boolean possible(LogicalPlan plan) {
        if (plan instanceof Join join && join.type() == JoinType.LEFT_SINGLE) {
            return true;
        }
        // It may not end for the values of a row that does not ask for it.
        if (plan instanceof Recursion && !plan.outerReferences().isEmpty()) {
            return true;
        }
        for (Expression expression : plan.expressions()) {
            if (expression.canFail() && possible(expression, inputFacts(plan))) {
                return true;
            }
        }
        for (LogicalPlan child : plan.children()) {
            if (possible(child)) {
                return true;
            }
        }
        return false;
    }

    private static Facts inputFacts(LogicalPlan plan) {
        Facts facts = Facts.NONE;
        for (LogicalPlan child : plan.children()) {
            facts = facts.and(child.facts());
        }
        return facts;
    }
}

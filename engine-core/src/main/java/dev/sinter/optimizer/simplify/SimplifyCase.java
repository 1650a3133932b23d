package dev.sinter.optimizer.simplify;

import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the branches of a CASE that cannot be taken, and the last ones where they give what ELSE gives.
 *
 * <pre>
 * CASE WHEN false THEN a WHEN p THEN b WHEN true THEN c ELSE d END  =>  CASE WHEN p THEN b ELSE c END
 * </pre>
 */
final class SimplifyCase implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (!(node instanceof CaseWhen caseWhen)) {
            return node;
        }
        List<Expression> kept = new ArrayList<>();
        Expression otherwise = caseWhen.otherwise();
        for (int i = 0; i < caseWhen.branches(); i++) {
            if (!(caseWhen.condition(i) instanceof Literal literal)) {
                kept.add(caseWhen.condition(i));
                kept.add(caseWhen.value(i));
            } else if (literal.value().isTrue()) {
                otherwise = caseWhen.value(i);
                break;
            }
        }
        int end = kept.size();
        while (end > 0
                && kept.get(end - 1).equals(otherwise)
                && otherwise.deterministic()
                && !input.canFail(kept.get(end - 2))) {
            end -= 2;
        }
        if (end == 2 * caseWhen.branches()) {
            return node;
        }
        return end == 0 ? otherwise : new CaseWhen(LogicalPlan.concat(kept.subList(0, end), List.of(otherwise)));
    }
}

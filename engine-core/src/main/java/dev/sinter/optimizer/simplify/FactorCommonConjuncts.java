package dev.sinter.optimizer.simplify;

import dev.sinter.expression.And;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Or;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Takes what all branches of an OR require out of it, where it can become a join key or a scan's filter.
 *
 * <pre>
 * (a = b AND p) OR (q AND b = a)  =>  a = b AND (p OR q)
 * </pre>
 */
final class FactorCommonConjuncts implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (!(node instanceof Or)) {
            return node;
        }
        List<List<Expression>> branches = new ArrayList<>();
        for (Expression branch : node.children()) {
            branches.add(And.conjunctsOf(branch));
        }
        List<Expression> common = new ArrayList<>();
        boolean guarded = false;
        for (Expression conjunct : And.conjunctsOf(node.child(0))) {
            List<Expression> spellings = spellings(conjunct);
            if (isInAll(spellings, branches) && conjunct.deterministic() && !(guarded && input.canFail(conjunct))) {
                common.add(conjunct);
                for (List<Expression> branch : branches) {
                    branch.removeAll(spellings);
                }
            } else {
                guarded = true;
            }
        }
        if (common.isEmpty()) {
            return node;
        }
        List<Expression> rest = new ArrayList<>();
        for (List<Expression> branch : branches) {
            rest.add(And.of(branch));
        }
        common.add(Or.of(rest));
        return And.of(common);
    }

    private static List<Expression> spellings(Expression conjunct) {
        return conjunct instanceof Comparison test
                ? List.of(test, SimplifyComparisons.mirror(test))
                : List.of(conjunct);
    }

    private static boolean isInAll(List<Expression> spellings, List<List<Expression>> branches) {
        for (List<Expression> branch : branches) {
            if (Collections.disjoint(spellings, branch)) {
                return false;
            }
        }
        return true;
    }
}

package dev.sinter.optimizer.simplify;

import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns an OR of tests of one value against literals into one lookup.
 *
 * <pre>
 * a = 1 OR p OR a IN (2, 3)  =>  a IN (1, 2, 3) OR p
 * </pre>
 */
final class MergeEqualitiesIntoIn implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (!(node instanceof Or)) {
            return node;
        }
        Map<Expression, Set<Expression>> candidates = new HashMap<>();
        List<Expression> kept = new ArrayList<>();
        for (Expression branch : node.children()) {
            if (!isLookup(branch)) {
                kept.add(branch);
                continue;
            }
            Set<Expression> literals = candidates.get(branch.child(0));
            if (literals == null) {
                literals = new LinkedHashSet<>();
                candidates.put(branch.child(0), literals);
                kept.add(branch);
            }
            literals.addAll(branch.children().subList(1, branch.children().size()));
        }
        if (kept.size() == node.children().size()) {
            return node;
        }
        for (int i = 0; i < kept.size(); i++) {
            Expression branch = kept.get(i);
            Set<Expression> literals = isLookup(branch) ? candidates.get(branch.child(0)) : null;
            if (literals != null) {
                kept.set(i, new In(branch.child(0), new ArrayList<>(literals)));
            }
        }
        return Or.of(kept);
    }

    private static boolean isLookup(Expression test) {
        boolean lookup = test instanceof In
                || (test instanceof Comparison comparison && comparison.operator() == Comparison.Operator.EQUAL);
        for (int i = 1; lookup && i < test.children().size(); i++) {
            lookup = test.child(i) instanceof Literal;
        }
        return lookup && test.child(0).deterministic();
    }
}

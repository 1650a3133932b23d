package dev.sinter.optimizer.simplify;

import dev.sinter.expression.And;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Flattens AND and OR, and removes their literal and repeated operands.
 *
 * <pre>
 * (p AND true) AND (q AND p)  =>  p AND q
 * p OR true                   =>  true
 * </pre>
 */
final class SimplifyConnectives implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        boolean isAnd = node instanceof And;
        if (!isAnd && !(node instanceof Or)) {
            return node;
        }
        Literal decisive = isAnd ? Literal.FALSE : Literal.TRUE;
        Set<Expression> seen = new HashSet<>();
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : isAnd ? And.conjunctsOf(node) : Or.disjunctsOf(node)) {
            if (operand.equals(decisive)) {
                return decisive;
            }
            if (seen.add(operand) || !operand.deterministic()) {
                operands.add(operand);
            }
        }
        if (TreeNode.same(operands, node.children())) {
            return node;
        }
        return isAnd ? And.of(operands) : Or.of(operands);
    }
}

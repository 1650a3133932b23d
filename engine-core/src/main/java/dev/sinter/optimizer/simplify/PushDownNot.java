package dev.sinter.optimizer.simplify;

import dev.sinter.expression.And;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.tree.TreeNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves NOT into the tests below it. Values are totally ordered, NaN included, so every comparison has an opposite.
 *
 * <pre>
 * NOT (a &lt; 1 OR b IS NULL)  =>  a >= 1 AND b IS NOT NULL
 * </pre>
 */
final class PushDownNot implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (!(node instanceof Not)) {
            return node;
        }
        Expression test = node.child(0);
        if (test instanceof Not) {
            return test.child(0);
        }
        if (test instanceof IsNull) {
            return new IsNotNull(test.child(0));
        }
        if (test instanceof IsNotNull) {
            return new IsNull(test.child(0));
        }
        if (test instanceof And || test instanceof Or) {
            List<Expression> negated = TreeNode.map(test.children(), Not::new);
            return test instanceof And ? new Or(negated) : new And(negated);
        }
        if (test instanceof Comparison comparison) {
            Comparison.Operator opposite = opposite(comparison.operator());
            return opposite == null ? node : new Comparison(opposite, comparison.left(), comparison.right());
        }
        return node;
    }

    private static Comparison.@Nullable Operator opposite(Comparison.Operator operator) {
        return switch (operator) {
            case EQUAL -> Comparison.Operator.NOT_EQUAL;
            case NOT_EQUAL -> Comparison.Operator.EQUAL;
            case LESS -> Comparison.Operator.GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> Comparison.Operator.GREATER;
            case GREATER -> Comparison.Operator.LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> Comparison.Operator.LESS;
            case NULL_SAFE_EQUAL -> null;
        };
    }
}

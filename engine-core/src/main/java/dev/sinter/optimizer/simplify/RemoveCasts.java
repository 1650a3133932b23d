package dev.sinter.optimizer.simplify;

import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;

/**
 * Removes a cast to the type that a value has, and the first of two casts that both only widen.
 *
 * <pre>
 * CAST(CAST(tiny AS INT) AS BIGINT)  =>  CAST(tiny AS BIGINT)
 * </pre>
 */
final class RemoveCasts implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (!(node instanceof Cast)) {
            return node;
        }
        Expression value = node.child(0);
        if (value.type().equals(node.type())) {
            return value;
        }
        boolean widensTwice = value instanceof Cast
                && NumberLine.widens(value.child(0).type(), value.type())
                && NumberLine.widens(value.type(), node.type());
        return widensTwice ? node.withChildren(value.children()) : node;
    }
}

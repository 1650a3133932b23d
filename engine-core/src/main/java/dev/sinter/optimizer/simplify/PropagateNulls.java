package dev.sinter.optimizer.simplify;

import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import java.util.ArrayList;
import java.util.List;

/**
 * Works out what a NULL literal does to the operation around it.
 *
 * <pre>
 * a + NULL           =>  NULL
 * a &lt;=> NULL         =>  a IS NULL
 * coalesce(NULL, a)  =>  a
 * </pre>
 */
final class PropagateNulls implements ExpressionRule {
    static boolean isNull(Expression expression) {
        return expression instanceof Literal literal && literal.isNull();
    }

    @Override
    public Expression apply(Expression node, OperatorInput input) {
        for (int i = 0; i < node.children().size(); i++) {
            if (!isNull(node.child(i))) {
                continue;
            }
            if (node.propagatesNull(i)) {
                return Literal.nullOf(node.type());
            }
            if (node instanceof Comparison) {
                return new IsNull(node.child(1 - i));
            }
            if (node instanceof Coalesce) {
                List<Expression> rest = new ArrayList<>(node.children());
                rest.removeIf(PropagateNulls::isNull);
                return rest.isEmpty() ? node.child(i) : new Coalesce(rest);
            }
        }
        return node;
    }
}

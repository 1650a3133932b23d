package dev.sinter.optimizer.simplify;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.interpreter.Interpreter;
import java.util.Map;

/**
 * Evaluates an operation on literals. One that fails stays, to fail at run time if a row reaches it.
 *
 * <pre>
 * a > 1 + 2  =>  a > 3
 * </pre>
 */
final class FoldConstants implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (node instanceof Binder let && let.form() == Binder.Form.LET && let.child(0) instanceof Literal) {
            Binder.Body body = let.open();
            return body.value().substitute(Map.of(body.variables().get(0), let.child(0)));
        }
        for (Expression child : node.children()) {
            if (!(child instanceof Literal)) {
                return node;
            }
        }
        try {
            return node.foldable() ? Interpreter.fold(node) : node;
        } catch (SinterException failure) {
            return node;
        }
    }
}

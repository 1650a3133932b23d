package dev.sinter.optimizer.simplify;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.Map;

/**
 * Evaluates an operation on literals. One that fails stays, to fail at run time if a row reaches it.
 *
 * <pre>
 * a > 1 + 2  =>  a > 3
 * </pre>
 */
final class FoldConstants implements ExpressionRule {
    private static final int SMALL_BYTES = 4096;

    private final Cancellation cancellation;

    /** Literals live as long as their query and are in no budget, so past this many bytes they are left to run time. */
    private long room = ValueLimits.ROW_BYTES;

    FoldConstants(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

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
            return node.foldable() ? fold(node) : node;
        } catch (SinterException failure) {
            cancellation.check();
            return node;
        }
    }

    private Expression fold(Expression node) {
        Literal literal = Interpreter.fold(node, cancellation);
        Value value = literal.value();
        long bytes = value.length + value.vector.contentBytes();
        if (bytes > SMALL_BYTES) {
            if (bytes > room) {
                return node;
            }
            room -= bytes;
        }
        return literal;
    }
}

package dev.sinter.spark;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.system.SessionFunctions;
import dev.sinter.printer.Spelling;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes what a query asks about its session, such as the current schema, as a value. Spark would answer for its own. */
final class SessionValueSpelling implements Spelling {
    @Override
    public @Nullable String expression(Expression expression, Function<Expression, String> operands) {
        return expression instanceof Call call
                        && call.implementation().method().getDeclaringClass() == SessionFunctions.class
                ? operands.apply((Literal) call.implementation().prepared().get(0))
                : null;
    }
}

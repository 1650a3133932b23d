package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;

/** Evaluates what the language requires to be constant. */
final class Constants {
    private Constants() {}

    /** {@code role} begins the sentence of an error. */
    static Literal evaluate(Expression written, String role, AnalysisContext environment) {
        Expression resolved = ExpressionResolver.resolve(written, Scope.of(environment));
        if (!resolved.foldable()) {
            throw new SinterException("42K0E", role + " must be a constant, which " + written.sql() + " is not")
                    .at(written.origin());
        }
        return fold(resolved, environment.cancellation());
    }

    /** For a cast or a comparison of literals, which is quick. */
    static Literal fold(Expression constant) {
        return fold(constant, new Cancellation());
    }

    static Literal fold(Expression constant, Cancellation cancellation) {
        try {
            return Interpreter.fold(constant, cancellation);
        } catch (SinterException e) {
            throw e.at(constant.origin());
        }
    }
}

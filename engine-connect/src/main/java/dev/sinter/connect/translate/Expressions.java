package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.types.ProtoLiterals;
import java.util.List;

/** Makes the column of each kind of expression. */
final class Expressions {
    private final Translation translation;
    private final List<DataFrame> inputs;

    Expressions(Translation translation, List<DataFrame> inputs) {
        this.translation = translation;
        this.inputs = inputs;
    }

    Column translate(Expression expression) {
        return switch (expression.getExprTypeCase()) {
            case LITERAL -> Internals.column(ProtoLiterals.read(expression.getLiteral()));
            case UNRESOLVED_ATTRIBUTE, UNRESOLVED_STAR, UNRESOLVED_REGEX, SUBQUERY_EXPRESSION ->
                PlanReferences.translate(translation, expression, inputs);
            default -> throw SinterException.unsupported("the expression " + expression.getExprTypeCase());
        };
    }
}

package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;

/** Writes an analyzed expression as Spark SQL that can stand as an operand. */
final class ExpressionPrinter {
    private ExpressionPrinter() {}

    static String print(Expression expression, PrintScope scope) {
        String spelled = scope.spelling().expression(expression, operand -> print(operand, scope));
        if (spelled != null) {
            return spelled;
        }
        if (expression instanceof Attribute attribute) {
            return scope.column(attribute);
        }
        if (expression instanceof SubqueryExpression subquery) {
            return scope.subquery(subquery);
        }
        throw SinterException.unsupported("printing " + expression.getClass().getSimpleName() + " as SQL");
    }
}

package dev.sinter.printer;

import dev.sinter.expression.And;
import dev.sinter.expression.Call;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Or;
import dev.sinter.expression.operation.Operation;
import java.util.function.BinaryOperator;

/**
 * Writes a comparison of decimals that no one type holds both of. It is exact here, where Spark would round one side. So
 * the side with the shorter fraction is cast to the other's type, and if it is too large for that, its sign decides.
 */
final class DecimalComparison {
    private DecimalComparison() {}

    /** Whether a node is such a comparison, or is BETWEEN or IN made of some. */
    static boolean isNeededIn(Expression node) {
        boolean found = false;
        for (Expression child : node.children()) {
            if (node instanceof Comparison) {
                found |= isRescaled(child);
            } else if ((node instanceof And || node instanceof Or) && child instanceof Comparison) {
                found |= isNeededIn(child);
            }
        }
        return found;
    }

    private static boolean isRescaled(Expression operand) {
        return operand instanceof Call call
                && call.function() instanceof Operation operation
                && operation.name().equals("rescale");
    }

    static String sql(Comparison comparison, ExpressionPrinter printer) {
        boolean leftIsRescaled = isRescaled(comparison.left());
        Expression rescaled = comparison.child(leftIsRescaled ? 0 : 1);
        Comparison.Operator operator =
                leftIsRescaled ? comparison.operator() : comparison.operator().flipped();
        String type = TypePrinter.print(rescaled.type());
        BinaryOperator<String> exactly = (large, fine) -> {
            String test = "TRY_CAST(" + large + " AS " + type + ") " + operator.symbol() + " " + fine;
            return operator == Comparison.Operator.NULL_SAFE_EQUAL
                    ? "(" + test + " AND (" + large + " IS NULL) = (" + fine + " IS NULL))"
                    : "coalesce(" + test + ", CASE WHEN " + fine + " IS NOT NULL THEN " + large + " "
                            + operator.symbol() + " 0 END)";
        };
        Expression other = comparison.child(leftIsRescaled ? 1 : 0);
        if (comparison.operators() > 0 && comparison.deterministic()) {
            // Spark takes no subquery in a lambda, and runs one that is written twice only once.
            return exactly.apply(printer.sql(rescaled.child(0)), printer.sql(other));
        }
        return printer.let(rescaled.child(0), large -> printer.let(other, fine -> exactly.apply(large, fine)));
    }
}

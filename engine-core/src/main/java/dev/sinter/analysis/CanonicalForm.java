package dev.sinter.analysis;

import dev.sinter.expression.And;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Or;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A form in which expressions that differ only in the order of commutative operands, as a + 1 and 1 + a do, are equal. */
final class CanonicalForm {
    private CanonicalForm() {}

    /** For comparing only: the result may evaluate its operands in another order. */
    static Expression of(Expression expression) {
        return expression.transformUp(CanonicalForm::orderOperands);
    }

    private static Expression orderOperands(Expression node) {
        boolean commutative = node instanceof And
                || node instanceof Or
                || (node instanceof Arithmetic arithmetic
                        && (arithmetic.operator() == Arithmetic.Operator.ADD
                                || arithmetic.operator() == Arithmetic.Operator.MULTIPLY))
                || (node instanceof Comparison comparison
                        && comparison.operator().flipped() == comparison.operator());
        if (!commutative) {
            return node;
        }
        List<Expression> operands = new ArrayList<>(node.children());
        operands.sort(Comparator.comparingInt(Expression::hashCode));
        return node.withChildren(operands);
    }
}

package dev.sinter.optimizer.simplify;

import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.types.AtomicType;

/**
 * Brings comparisons into the one form that other rules and scans look for.
 *
 * <pre>
 * 5 > a      =>  a &lt; 5
 * a IN (b)   =>  a = b
 * p = false  =>  NOT p
 * </pre>
 */
final class SimplifyComparisons implements ExpressionRule {
    /** The same test with its operands swapped. */
    static Comparison mirror(Comparison test) {
        return new Comparison(test.operator().flipped(), test.child(1), test.child(0));
    }

    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (node instanceof In in && in.candidates().size() == 1) {
            return Comparison.equal(in.value(), in.child(1));
        }
        if (!(node instanceof Comparison comparison)) {
            return node;
        }
        Expression left = comparison.left();
        if (!(comparison.right() instanceof Literal right)) {
            return left instanceof Literal ? mirror(comparison) : node;
        }
        if (comparison.operator() == Comparison.Operator.EQUAL
                && right.type() == AtomicType.BOOLEAN
                && !right.isNull()) {
            return right.value().isTrue() ? left : new Not(left);
        }
        return node;
    }
}

package dev.sinter.optimizer.simplify;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import java.util.List;

/**
 * Drops the handling of NULL for values that are proven to have none. That turns NOT IN into a plain anti join.
 *
 * <pre>
 * a IS NULL       =>  false
 * a &lt;=> b         =>  a = b
 * coalesce(a, 0)  =>  a
 * count(a)        =>  count(1)
 * </pre>
 */
final class FoldNullChecks implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (node instanceof IsNull || node instanceof IsNotNull) {
            return input.isAlwaysPresent(node.child(0)) ? Literal.of(node instanceof IsNotNull) : node;
        }
        if (node instanceof Comparison comparison && comparison.operator() == Comparison.Operator.NULL_SAFE_EQUAL) {
            boolean nullable = input.nullable(comparison.left()) || input.nullable(comparison.right());
            return nullable ? node : Comparison.equal(comparison.left(), comparison.right());
        }
        if (node instanceof Coalesce) {
            return coalesce(node, input);
        }
        if (node instanceof AggregateCall call
                && call.function().equals(Aggregates.COUNT)
                && !call.distinct()
                && call.arguments().size() == 1
                && input.isAlwaysPresent(call.child(0))) {
            return call.with(List.of(), false, call.filter());
        }
        return node;
    }

    private static Expression coalesce(Expression node, OperatorInput input) {
        int last = 0;
        while (last < node.children().size() - 1 && input.nullable(node.child(last))) {
            last++;
        }
        if (last == 0) {
            return node.child(0);
        }
        return last == node.children().size() - 1
                ? node
                : new Coalesce(node.children().subList(0, last + 1));
    }
}

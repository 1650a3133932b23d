package dev.sinter.optimizer.safety;

import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.NodeKinds;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import java.util.ArrayList;
import java.util.List;

/** Tells whether an expression may be evaluated more often, or on more rows, than the query says. */
public final class Safety {
    private Safety() {}

    /** Whether two copies of an expression agree, and cost no second run of a subquery or of a batch function. */
    public static boolean isRepeatable(Expression expression) {
        if (expression instanceof SubqueryExpression
                || expression.has(NodeKinds.BATCH_CALL)
                || !expression.nodeDeterministic()) {
            return false;
        }
        for (Expression child : expression.children()) {
            if (!isRepeatable(child)) {
                return false;
            }
        }
        return true;
    }

    /** Whether all of one operator's own expressions are deterministic. */
    public static boolean isDeterministic(LogicalPlan operator) {
        for (Expression expression : operator.expressions()) {
            if (!expression.deterministic()) {
                return false;
            }
        }
        return true;
    }

    /** Whether an expression costs nothing to repeat. */
    public static boolean isTrivial(Expression expression) {
        return expression instanceof Attribute || expression instanceof Literal;
    }

    /** Whether equal values of a type cannot be told apart, as 0.0 and -0.0 can. */
    public static boolean equalMeansSame(DataType type) {
        return !type.isFloating() && type.layout() != Layout.NESTED;
    }

    /** Whether an expression could raise an error on some row of a plan. */
    public static boolean canFail(Expression expression, LogicalPlan input) {
        return expression.canFail() && canFail(expression, input.facts());
    }

    /** As {@link Expression#canFail()}, but for the arithmetic and casts that the facts prove safe. */
    public static boolean canFail(Expression expression, Facts facts) {
        for (Expression child : expression.children()) {
            if (canFail(child, facts)) {
                return true;
            }
        }
        return expression.nodeCanFail() && !isProvenSafe(expression, facts);
    }

    private static boolean isProvenSafe(Expression node, Facts facts) {
        if (node instanceof Arithmetic arithmetic) {
            return switch (arithmetic.operator()) {
                case ADD, SUBTRACT, MULTIPLY -> fits(node, facts);
                case DIVIDE, REMAINDER -> isPositive(arithmetic.right(), facts) && hasRoom(node.type());
                case INTEGRAL_DIVIDE ->
                    isPositive(arithmetic.right(), facts)
                            && arithmetic.left().type().isIntegral();
            };
        }
        return node instanceof Cast && fits(node, facts);
    }

    /** A decimal result overflows only where its precision has been capped. */
    private static boolean hasRoom(DataType result) {
        return !(result instanceof DecimalType decimal) || decimal.precision() < DecimalType.MAX_PRECISION;
    }

    private static boolean isPositive(Expression divisor, Facts facts) {
        if (divisor instanceof Cast
                && divisor.type().isFloating()
                && divisor.child(0).type().isIntegral()) {
            return isPositive(divisor.child(0), facts);
        }
        if (divisor.type().isFloating()) {
            return divisor instanceof Literal literal && !literal.isNull() && literal.value().real > 0;
        }
        return facts.of(divisor).min() > 0;
    }

    private static boolean fits(Expression node, Facts facts) {
        List<Domain> operands = new ArrayList<>(2);
        for (Expression child : node.children()) {
            operands.add(facts.of(child));
        }
        Domain result = Domains.exact(node, operands);
        return result.isBounded() && result.within(Domain.of(node.type()));
    }
}

package dev.sinter.optimizer.simplify;

import dev.sinter.expression.And;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compares a value with literals in its own type, and not in a wider one, so that a scan can do it.
 *
 * <pre>
 * CAST(tiny AS DECIMAL(4,1)) > 2.5  =>  tiny > 2
 * CAST(tiny AS INT) IN (3, 383)     =>  tiny IN (3)
 * CAST(tiny AS INT) &lt; 200           =>  tiny IS NOT NULL OR NULL
 * </pre>
 */
final class UnwrapCasts implements ExpressionRule {
    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (!(node instanceof Comparison || node instanceof In || node instanceof IsNull || node instanceof IsNotNull)
                || !(node.child(0) instanceof Cast cast)
                || !NumberLine.widens(cast.child(0).type(), cast.type())) {
            return node;
        }
        if (node instanceof In in) {
            return in(in, cast.child(0));
        }
        if (!(node instanceof Comparison comparison)) {
            return node.withChildren(cast.children());
        }
        return comparison.right() instanceof Literal literal && !literal.isNull()
                ? compare(comparison.operator(), cast.child(0), literal)
                : node;
    }

    private static Expression compare(Comparison.Operator operator, Expression value, Literal literal) {
        Literal bound = switch (operator) {
            case LESS, GREATER_OR_EQUAL -> NumberLine.nearest(literal, value.type(), true);
            case GREATER, LESS_OR_EQUAL -> NumberLine.nearest(literal, value.type(), false);
            case EQUAL, NOT_EQUAL, NULL_SAFE_EQUAL -> exactly(literal, value.type());
        };
        if (bound != null) {
            return new Comparison(operator, value, bound);
        }
        return switch (operator) {
            case LESS, GREATER, NOT_EQUAL -> unlessNull(value, true);
            case LESS_OR_EQUAL, GREATER_OR_EQUAL, EQUAL -> unlessNull(value, false);
            case NULL_SAFE_EQUAL -> Literal.FALSE;
        };
    }

    private static Expression in(In in, Expression value) {
        List<Expression> candidates = new ArrayList<>();
        for (Expression candidate : in.candidates()) {
            if (!(candidate instanceof Literal literal)) {
                return in;
            }
            Literal narrowed = literal.isNull() ? Literal.nullOf(value.type()) : exactly(literal, value.type());
            if (narrowed != null) {
                candidates.add(narrowed);
            }
        }
        return candidates.isEmpty() ? unlessNull(value, false) : new In(value, candidates);
    }

    private static @Nullable Literal exactly(Literal number, DataType type) {
        Literal above = NumberLine.nearest(number, type, true);
        return Objects.equals(above, NumberLine.nearest(number, type, false)) ? above : null;
    }

    private static Expression unlessNull(Expression value, boolean result) {
        Literal unknown = Literal.nullOf(AtomicType.BOOLEAN);
        return result ? new Or(List.of(new IsNotNull(value), unknown)) : new And(List.of(new IsNull(value), unknown));
    }
}

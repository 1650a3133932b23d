package dev.sinter.optimizer.simplify;

import dev.sinter.datetime.Dates;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import java.util.List;

/**
 * Tests a date column against the ends of a year, which a scan can do, instead of computing each row's year.
 *
 * <pre>
 * year(day) = 2025  =>  day >= DATE '2025-01-01' AND day &lt; DATE '2026-01-01'
 * </pre>
 */
final class CompareDatesNotYears implements ExpressionRule {
    /** Well within the years that dates have. */
    private static final int MAX_YEAR = 1_000_000;

    @Override
    public Expression apply(Expression node, OperatorInput input) {
        if (!(node instanceof Comparison comparison
                && comparison.left() instanceof Call call
                && comparison.right() instanceof Literal year
                && call.children().size() == 1
                && call.child(0) instanceof Attribute date
                && date.type() == AtomicType.DATE
                && !year.isNull()
                && call.implementation().equals(Implementation.of(Dates.class, "year"))
                && Math.abs(year.value().low) <= MAX_YEAR)) {
            return node;
        }
        Literal first = Literal.of(Dates.of((int) year.value().low, 1, 1), AtomicType.DATE);
        Literal next = Literal.of(Dates.of((int) year.value().low + 1, 1, 1), AtomicType.DATE);
        return switch (comparison.operator()) {
            case LESS, GREATER_OR_EQUAL -> new Comparison(comparison.operator(), date, first);
            case LESS_OR_EQUAL -> new Comparison(Comparison.Operator.LESS, date, next);
            case GREATER -> new Comparison(Comparison.Operator.GREATER_OR_EQUAL, date, next);
            case EQUAL ->
                And.of(List.of(
                        new Comparison(Comparison.Operator.GREATER_OR_EQUAL, date, first),
                        new Comparison(Comparison.Operator.LESS, date, next)));
            case NOT_EQUAL, NULL_SAFE_EQUAL -> node;
        };
    }
}

package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Expression;
import dev.sinter.expression.WindowCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where aggregates, {@code grouping} and window calls may stand. */
final class Placement {
    private Placement() {}

    /** The first aggregate that groups rows, which one directly under OVER does not. */
    static @Nullable Expression findAggregate(Expression expression) {
        if (expression instanceof AggregateCall) {
            return expression;
        }
        Expression parent = expression instanceof WindowCall call ? call.function() : expression;
        for (Expression child : parent.children()) {
            Expression found = findAggregate(child);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    static boolean hasWindow(Expression expression) {
        return expression.exists(WindowExpression.class::isInstance);
    }

    /** Refuses everything that depends on other rows. */
    static void requireScalar(Expression expression, String place) {
        requireNoWindow(expression, place);
        requireNoAggregate(expression, place);
    }

    static void requireNoAggregate(Expression expression, String place) {
        Expression aggregate = findAggregate(expression);
        if (aggregate != null) {
            throw new SinterException("42903", "The aggregate " + aggregate.sql() + " is not allowed in " + place)
                    .named(
                            place.equals("WHERE")
                                    ? "INVALID_WHERE_CONDITION"
                                    : place.equals("GROUP BY") ? "GROUP_BY_AGGREGATE" : "UNSUPPORTED_EXPR_FOR_OPERATOR")
                    .at(aggregate.origin());
        }
        List<GroupingCall> groupings = expression.collect(GroupingCall.class);
        if (!groupings.isEmpty()) {
            throw groupings.get(0).misplaced();
        }
    }

    static void requireNoWindow(Expression expression, String place) {
        if (hasWindow(expression)) {
            throw new SinterException("42601", "A window function is not allowed in " + place)
                    .named("WINDOW_FUNCTION_NOT_ALLOWED_IN_CLAUSE")
                    .at(expression.collect(WindowExpression.class).get(0).origin());
        }
    }
}

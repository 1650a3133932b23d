package dev.sinter.planner;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.window.WindowGroupLimitExec;
import dev.sinter.plan.Window;
import dev.sinter.types.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a filter on a window says of the rows that it keeps: that they are among the first of their partitions.
 *
 * @param limit the greatest rank
 * @param dense whether that counts different values, and not rows
 */
record RankLimit(int limit, boolean dense) {
    /** The limit that a condition sets, if there is one and no call of the window looks at the rows past it. */
    static @Nullable RankLimit of(Expression condition, Window window) {
        Map<Expression, WindowFunction.Kind> ranks = new HashMap<>();
        for (NamedExpression call : window.calls()) {
            if (!(((WindowCall) call.unaliased()).function() instanceof WindowFunction function)
                    || !countsEarlierRows(function.kind())) {
                return null;
            }
            ranks.put(call.toAttribute(), function.kind());
        }
        for (Expression conjunct : And.conjunctsOf(condition)) {
            if (conjunct instanceof Comparison written) {
                Comparison test = written.left() instanceof Literal
                        ? new Comparison(written.operator().flipped(), written.right(), written.left())
                        : written;
                WindowFunction.Kind kind = ranks.get(test.left());
                long limit = kind == null ? 0 : greatestValue(test);
                if (limit > 0 && limit <= WindowGroupLimitExec.MAX_LIMIT) {
                    return new RankLimit((int) limit, kind == WindowFunction.Kind.DENSE_RANK);
                }
            }
        }
        return null;
    }

    private static boolean countsEarlierRows(WindowFunction.Kind kind) {
        return kind == WindowFunction.Kind.ROW_NUMBER
                || kind == WindowFunction.Kind.RANK
                || kind == WindowFunction.Kind.DENSE_RANK;
    }

    /** The greatest int that passes a test, or 0 if none is known. */
    private static long greatestValue(Comparison test) {
        if (!(test.right() instanceof Literal bound) || bound.isNull()) {
            return 0;
        }
        return switch (test.operator()) {
            case EQUAL, LESS_OR_EQUAL -> bound.value().low;
            case LESS -> bound.value().low - 1;
            default -> 0;
        };
    }

    /** The window's input with the limit applied, if its keys allow that. */
    PhysicalPlan applyTo(PhysicalPlan input, List<Attribute> partitionKeys, List<SortOrder> order) {
        for (Attribute key : partitionKeys) {
            if (key.type().layout() != Layout.INT && key.type().layout() != Layout.LONG) {
                return input;
            }
        }
        return order.isEmpty() ? input : new WindowGroupLimitExec(partitionKeys, order.get(0), limit, dense, input);
    }
}

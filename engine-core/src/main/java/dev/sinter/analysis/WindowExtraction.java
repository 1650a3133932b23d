package dev.sinter.analysis;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Window;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Moves the window calls of some expressions into {@link Window} operators, one for each partitioning and order. */
final class WindowExtraction {
    private final Map<WindowExpression.Keys, Map<Expression, Alias>> windows = new LinkedHashMap<>();

    /** The expression with a column in place of each window call. */
    Expression extract(Expression expression) {
        if (!(expression instanceof WindowExpression window)) {
            return expression.mapChildren(this::extract);
        }
        return windows.computeIfAbsent(window.keys(), keys -> new LinkedHashMap<>())
                .computeIfAbsent(
                        window.call(), call -> new Alias(call, call.child(0).sql()))
                .toAttribute();
    }

    /** The input with the columns that {@link #extract} promised. */
    LogicalPlan addTo(LogicalPlan input) {
        LogicalPlan plan = input;
        for (Map.Entry<WindowExpression.Keys, Map<Expression, Alias>> window : windows.entrySet()) {
            WindowExpression.Keys keys = window.getKey();
            plan = new Window(List.copyOf(window.getValue().values()), keys.partition(), keys.order(), plan);
        }
        return plan;
    }
}

package dev.sinter.analysis;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Window;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves the window calls of some expressions into {@link Window} operators, one for each partitioning and order. A call
 * among another's arguments or keys is of a lower level, whose operators come first.
 */
final class WindowExtraction {
    private final List<Map<WindowExpression.Keys, Map<Expression, Alias>>> levels = new ArrayList<>();

    /** The expression with a column in place of each window call. */
    Expression extract(Expression expression) {
        Expression rest = expression.mapChildren(this::extract);
        if (!(rest instanceof WindowExpression window)) {
            return rest;
        }
        int level = depthOf(expression) - 1;
        if (level == levels.size()) {
            levels.add(new LinkedHashMap<>());
        }
        return levels.get(level)
                .computeIfAbsent(window.keys(), keys -> new LinkedHashMap<>())
                .computeIfAbsent(
                        window.call(), call -> new Alias(call, call.child(0).sql()))
                .toAttribute();
    }

    private static int depthOf(Expression expression) {
        int inner = 0;
        for (Expression child : expression.children()) {
            inner = Math.max(inner, depthOf(child));
        }
        return expression instanceof WindowExpression ? inner + 1 : inner;
    }

    /** The input with the columns that {@link #extract} promised. */
    LogicalPlan addTo(LogicalPlan input) {
        LogicalPlan plan = input;
        for (Map<WindowExpression.Keys, Map<Expression, Alias>> level : levels) {
            for (Map.Entry<WindowExpression.Keys, Map<Expression, Alias>> window : level.entrySet()) {
                WindowExpression.Keys keys = window.getKey();
                plan = new Window(List.copyOf(window.getValue().values()), keys.partition(), keys.order(), plan);
            }
        }
        return plan;
    }
}

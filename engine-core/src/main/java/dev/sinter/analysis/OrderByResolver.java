package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Resolves ORDER BY. A name is an item of the select list, or else a column of the input. */
final class OrderByResolver {
    private OrderByResolver() {}

    static List<SortOrder> resolve(List<SortOrder> written, SelectList list, Scope base) {
        Scope scope = base.withLayers(list.columns(), base.input());
        if (SelectList.meansAll(SortOrder.keysOf(written), scope)) {
            List<SortOrder> all = new ArrayList<>();
            for (Attribute column : list.columns().visible()) {
                list.checkKey(column, base);
                all.add(written.get(0).withKey(column));
            }
            return all;
        }
        return SortOrder.mapKeys(written, key -> {
            NamedExpression counted = list.atPosition(key, "ORDER BY");
            Expression resolved = counted != null ? counted.toAttribute() : resolveKey(key, scope, base);
            list.checkKey(resolved, base);
            return resolved;
        });
    }

    /** In {@code SELECT a[0] AS a ... ORDER BY a[1]} the item has no elements, so the name means the input's column. */
    private static Expression resolveKey(Expression key, Scope scope, Scope input) {
        try {
            return ExpressionResolver.resolveKey(key, scope);
        } catch (SinterException e) {
            if (!key.exists(node ->
                    node instanceof UnresolvedFunction call && call.name().equals("get_item"))) {
                throw e;
            }
            return ExpressionResolver.resolve(
                    key, input.withLayers(input.input(), scope.layers().get(0)));
        }
    }

    /** The keys with an item's column wherever they repeat its expression. */
    static List<SortOrder> reuseItems(List<SortOrder> order, List<NamedExpression> items) {
        if (order.isEmpty()) {
            return order;
        }
        Map<Expression, Attribute> columns = new HashMap<>();
        for (NamedExpression item : items) {
            if (item.deterministic() && !item.unaliased().foldable()) {
                columns.putIfAbsent(item.unaliased(), item.toAttribute());
            }
        }
        return SortOrder.mapKeys(order, key -> reuse(key, columns));
    }

    private static Expression reuse(Expression node, Map<Expression, Attribute> columns) {
        Attribute column = columns.get(node);
        return column != null ? column : node.mapChildren(child -> reuse(child, columns));
    }

    /** After DISTINCT a row stands for several of the input, so a key can read only what was selected. */
    static void requireSelected(List<SortOrder> order, LogicalPlan distinct, LogicalPlan input) {
        for (SortOrder key : order) {
            for (Attribute column : key.key().references()) {
                if (input.outputSet().contains(column) && !distinct.outputSet().contains(column)) {
                    throw new SinterException(
                                    "42703",
                                    "With DISTINCT, ORDER BY can read only selected columns, and "
                                            + Names.quote(column.name()) + " is not one")
                            .named("UNRESOLVED_COLUMN.WITH_SUGGESTION")
                            .at(key.key().origin());
                }
            }
        }
    }
}

package dev.sinter.printer;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.AggregateFunction;
import dev.sinter.aggregate.FirstLast;
import dev.sinter.aggregate.state.CollectList;
import dev.sinter.aggregate.state.ListAggregate;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the calls of one aggregation, making those whose result shows the order of the rows sort them. Spark merges
 * partial results as they arrive, so a sorted input is not enough.
 */
final class OrderedAggregates {
    private final PrintScope scope;
    private final @Nullable Attribute position;

    /** Whether Spark may copy the rows for each DISTINCT call, a plan in which it fails on an ordered listagg. */
    private final boolean expands;

    /** {@code position} numbers the rows of each group if the input is sorted. */
    OrderedAggregates(PrintScope scope, @Nullable Attribute position, List<Expression> calls) {
        this.scope = scope;
        this.position = position;
        int copies = 0;
        for (Expression each : calls) {
            AggregateCall call = (AggregateCall) each;
            if (call.distinct()) {
                boolean plain =
                        call.filter().equals(Literal.TRUE) && !call.references().isEmpty();
                copies += plain ? 1 : 2;
            }
        }
        this.expands = copies > 1;
    }

    /** The call as an operand. */
    String print(AggregateCall call) {
        AggregateFunction function = call.function();
        if (function instanceof ListAggregate list) {
            return joined(call, list);
        }
        if (position != null && function instanceof FirstLast pick) {
            Expression value = valueOf(call);
            Expression filter = pick.ignoreNulls() ? andPresent(call.filter(), value) : call.filter();
            return (pick.last() ? "max_by(" : "min_by(") + sql(value) + ", " + sql(position) + ")"
                    + AggregateCallPrinter.filter(filter, scope);
        }
        if (position != null && function instanceof CollectList list) {
            return collected(call, List.of(new SortOrder(position, true)), list.skipsNulls());
        }
        return AggregateCallPrinter.print(call, scope);
    }

    private String joined(AggregateCall call, ListAggregate list) {
        List<SortOrder> order = AggregateCallPrinter.orderOf(call, list);
        if (position != null && !(call.distinct() && !order.isEmpty())) {
            order.add(new SortOrder(position, true));
        }
        if (order.size() == list.directions().size() && (order.isEmpty() || !expands)) {
            return AggregateCallPrinter.print(call, scope);
        }
        String texts = collected(call, order, true);
        String separator = list.separator().isNull() ? "''" : sql(list.separator());
        String joined = call.type() == AtomicType.STRING
                ? "array_join(" + texts + ", " + separator + ")"
                : "CAST(array_join(CAST(" + texts + " AS ARRAY<STRING>), CAST(" + separator + " AS STRING)) AS BINARY)";
        return "CASE WHEN count(" + sql(valueOf(call)) + ")" + AggregateCallPrinter.filter(call.filter(), scope)
                + " > 0 THEN " + joined + " END";
    }

    /** The array of a call's values in an order. They are gathered with their keys, and sorted by those alone. */
    private String collected(AggregateCall call, List<SortOrder> order, boolean skipsNulls) {
        Expression value = valueOf(call);
        String left = scope.freshName("x");
        String right = scope.freshName("x");
        StringBuilder fields = new StringBuilder("'value', " + sql(value));
        StringBuilder comparison = new StringBuilder("CASE");
        for (int i = 0; i < order.size(); i++) {
            SortOrder key = order.get(i);
            fields.append(", 'key")
                    .append(i)
                    .append("', ")
                    .append(sql(AggregateCallPrinter.guarded(key.key(), call.filter())));
            comparison.append(compare(left + ".key" + i, right + ".key" + i, key));
        }
        String filter =
                AggregateCallPrinter.filter(skipsNulls ? andPresent(call.filter(), value) : call.filter(), scope);
        String values = "transform(array_sort(collect_list(named_struct(" + fields + "))" + filter + ", (" + left + ", "
                + right + ") -> " + comparison + " ELSE 0 END), " + left + " -> " + left + ".value)";
        return call.distinct() ? "array_distinct(" + values + ")" : values;
    }

    /** The branches of a comparator that decide by one key. */
    private String compare(String left, String right, SortOrder key) {
        String before = key.ascending() ? " < " : " > ";
        String first = left + before + right;
        String last = right + before + left;
        if (!key.key().equals(position)) {
            String early = key.nullsFirst() ? " IS NULL" : " IS NOT NULL";
            String late = key.nullsFirst() ? " IS NOT NULL" : " IS NULL";
            first += " OR (" + left + early + " AND " + right + late + ")";
            last += " OR (" + right + early + " AND " + left + late + ")";
        }
        return " WHEN " + first + " THEN -1 WHEN " + last + " THEN 1";
    }

    private static Expression valueOf(AggregateCall call) {
        return AggregateCallPrinter.guarded(
                AggregateCallPrinter.unnormalized(call.arguments().get(0)), call.filter());
    }

    private static Expression andPresent(Expression filter, Expression value) {
        Expression present = new IsNotNull(value);
        return filter.equals(Literal.TRUE) ? present : And.of(List.of(filter, present));
    }

    private String sql(Expression expression) {
        return ExpressionPrinter.print(expression, scope);
    }
}

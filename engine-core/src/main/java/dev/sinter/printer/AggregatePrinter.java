package dev.sinter.printer;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.printer.QueryBlock.Kind;
import dev.sinter.printer.QueryBlock.Stage;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes an {@link Aggregate} as GROUP BY. Every key is a stored column, so none is a position or written twice. */
final class AggregatePrinter {
    private AggregatePrinter() {}

    static QueryBlock print(Aggregate aggregate, PlanPrinter printer) {
        QueryBlock block = printer.print(aggregate.child());
        List<SortOrder> order = followsInputOrder(aggregate) ? block.order() : List.of();
        block = block.unordered();
        Set<Attribute> kept = new LinkedHashSet<>(block.output());
        for (SortOrder key : order) {
            kept.add((Attribute) key.key());
        }
        block = block.output(List.copyOf(kept)).open(Stage.WHERE, List.of());

        OperatorInputs inputs = new OperatorInputs(block);
        List<Attribute> keys = storedKeys(aggregate, block, inputs);
        List<Expression> calls = new ArrayList<>();
        for (NamedExpression call : aggregate.aggregates()) {
            calls.add(inputs.local(call.unaliased()));
        }
        block = inputs.block();

        Aggregate.GroupingSets sets = aggregate.groupingSets();
        Attribute position = order.isEmpty() ? null : new Attribute("position", AtomicType.INT);
        if (position != null) {
            block = numbered(block, sets == null ? keys : List.of(), order, position);
        }
        block = block.open(Stage.WHERE, calls);
        OrderedAggregates ordered = new OrderedAggregates(block, position, calls);
        List<String> results =
                calls.stream().map(call -> ordered.print((AggregateCall) call)).toList();
        List<String> keyTexts = keys.stream().map(block::column).toList();
        for (int i = 0; i < keys.size(); i++) {
            block.define(aggregate.keys().get(i).toAttribute(), keyTexts.get(i), Kind.STORED);
        }
        for (int i = 0; i < calls.size(); i++) {
            block.define(aggregate.aggregates().get(i).toAttribute(), results.get(i), Kind.INLINE);
        }
        if (sets != null && keys.isEmpty()) {
            block.groupBy("");
            return GroupingSetsPrinter.ofAllRows(withCount(block, aggregate.aggregates()), sets);
        }
        if (sets != null) {
            block.groupBy(GroupingSetsPrinter.clause(sets.sets(), keyTexts));
            block.define(sets.index(), GroupingSetsPrinter.index(sets.sets(), keys.size()), Kind.FIXED);
            // Spark finds the keys of grouping sets reliably only in the select list.
            return block.output(aggregate.output()).nested();
        }
        block.groupBy(String.join(", ", keyTexts));
        return aggregate.output().isEmpty() ? withCount(block, List.of()) : block;
    }

    /** The one row of an aggregation without keys. It counts if it has no call, or it would not aggregate. */
    private static QueryBlock withCount(QueryBlock block, List<NamedExpression> calls) {
        Attribute rows = new Attribute("rows", AtomicType.LONG);
        block.define(rows, "count(*)", Kind.FIXED);
        return block.output(calls.isEmpty() ? List.of(rows) : NamedExpression.attributesOf(calls))
                .nested();
    }

    private static boolean followsInputOrder(Aggregate aggregate) {
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            if (AggregateCall.of(aggregate, i).function().followsInputOrder()) {
                return true;
            }
        }
        return false;
    }

    /** Two keys with one text would be one key to grouping sets. */
    private static List<Attribute> storedKeys(Aggregate aggregate, QueryBlock block, OperatorInputs inputs) {
        Set<String> texts = new HashSet<>();
        List<Attribute> keys = new ArrayList<>();
        for (NamedExpression key : aggregate.keys()) {
            Expression value = AggregateCallPrinter.unnormalized(key.unaliased());
            keys.add(
                    value instanceof Attribute column
                                    && block.kindOf(column) == Kind.STORED
                                    && texts.add(block.column(column))
                            ? column
                            : inputs.column(value));
        }
        return keys;
    }

    /** Adds each row's place in its group, since Spark's aggregates do not take their rows in order. */
    private static QueryBlock numbered(
            QueryBlock input, List<Attribute> keys, List<SortOrder> order, Attribute position) {
        List<Expression> partition = new ArrayList<>();
        for (Attribute key : keys) {
            if (key.type().isOrderable()) {
                partition.add(key);
            }
        }
        QueryBlock block = input.open(Stage.WHERE, SortOrder.keysOf(order));
        block.define(position, "row_number() OVER (" + WindowPrinter.keys(partition, order, block) + ")", Kind.FIXED);
        return block.output(LogicalPlan.concat(block.output(), List.of(position)))
                .nested();
    }
}

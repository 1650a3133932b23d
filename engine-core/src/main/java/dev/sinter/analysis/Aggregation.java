package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.expression.WindowCall;
import dev.sinter.function.collection.NestedKeys;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.StructType;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the {@link Aggregate} of one SELECT, and restates the expressions above it in terms of its output. */
final class Aggregation {
    private final List<Expression> keys;
    private final Set<Class<?>> keyClasses = new HashSet<>();

    /** By canonical form. */
    private final Map<Expression, NamedExpression> keyColumns = new LinkedHashMap<>();

    private final Map<AggregateCall, Alias> calls = new LinkedHashMap<>();
    private final Aggregate.@Nullable GroupingSets sets;
    private final SelectList list;
    private final LogicalPlan input;
    private boolean hasSession;

    /** The keys differ in their canonical forms; {@code sets} holds positions among them. */
    Aggregation(List<Expression> keys, @Nullable List<List<Integer>> sets, SelectList list, LogicalPlan input) {
        this.keys = keys;
        this.sets =
                sets == null ? null : new Aggregate.GroupingSets(sets, new Attribute("grouping_set", AtomicType.INT));
        this.list = list;
        this.input = input;
        for (Expression key : keys) {
            if (key.type().holdsVariant()) {
                throw new SinterException(
                                "42822", "Cannot group by " + key.sql() + ": cast the variant to another type")
                        .at(key.origin());
            }
            Expression normal = key.type().holdsMap() ? NestedKeys.normalized(key) : key;
            boolean session = key.type() instanceof StructType && SessionWindows.isSession(key, input);
            hasSession |= session;
            boolean passes = sets == null && !session && input.outputSet().contains(normal);
            keyClasses.add(key.getClass());
            keyColumns.put(CanonicalForm.of(key), passes ? (Attribute) key : new Alias(normal, key.sql()));
        }
    }

    /** Whether a key holds sessions, which {@link SessionWindows} has to join. */
    boolean hasSession() {
        return hasSession;
    }

    boolean isKey(Expression expression) {
        return keyColumn(expression) != null;
    }

    private @Nullable NamedExpression keyColumn(Expression expression) {
        return keyClasses.contains(expression.getClass()) ? keyColumns.get(CanonicalForm.of(expression)) : null;
    }

    /** The operator, with every call that has been asked for. */
    LogicalPlan toPlan() {
        return new Aggregate(List.copyOf(keyColumns.values()), List.copyOf(calls.values()), sets, input);
    }

    public Attribute columnOf(AggregateCall call) {
        if (!Collections.disjoint(list.definitions().keySet(), call.references())) {
            throw SinterException.unsupported("an alias of the select list inside an aggregate function")
                    .at(call.origin());
        }
        return calls.computeIfAbsent(call, absent -> new Alias(call, call.sql()))
                .toAttribute();
    }

    NamedExpression restateItem(NamedExpression item) {
        // A constant key is NULL in the grouping sets that lack it, so an item that is one must read it.
        NamedExpression key = sets == null ? null : keyColumn(item.unaliased());
        Expression value = key != null ? key.toAttribute() : restate(item.unaliased());
        if (item instanceof Alias) {
            return (NamedExpression) item.withChildren(List.of(value));
        }
        return value.equals(item) ? item : new Alias(value, item.name());
    }

    /** Puts columns in place of keys and aggregates. Any other column of the input is an error. */
    Expression restate(Expression node) {
        NamedExpression key = keyColumn(node);
        if (key != null && !node.foldable()) {
            return key.toAttribute();
        } else if (node instanceof AggregateCall call) {
            return columnOf(call);
        } else if (node instanceof WindowCall) {
            return node.mapChildren(function -> function.mapChildren(this::restate));
        } else if (node instanceof GroupingCall call) {
            if (sets == null) {
                throw call.misplaced();
            }
            return call.over(keys, sets);
        } else if (node instanceof Attribute column && input.outputSet().contains(column)) {
            throw ungrouped(column);
        } else if (node instanceof SubqueryExpression subquery) {
            return subquery.withPlan(restateOuterReferences(subquery.plan())).mapChildren(this::restate);
        }
        return node.mapChildren(this::restate);
    }

    /** In a subquery, an expression on this query's columns alone must be made of keys too. */
    private LogicalPlan restateOuterReferences(LogicalPlan subquery) {
        if (Collections.disjoint(input.outputSet(), subquery.outerReferences())) {
            return subquery;
        }
        return subquery.transformUp(operator -> operator.mapExpressions(this::restateInSubquery));
    }

    private Expression restateInSubquery(Expression node) {
        NamedExpression key = keyColumn(node);
        if (key != null && !node.references().isEmpty()) {
            return key.toAttribute();
        } else if (node instanceof Attribute) {
            return restate(node);
        }
        Expression restated = node.mapChildren(this::restateInSubquery);
        return restated instanceof SubqueryExpression nested
                ? nested.withPlan(restateOuterReferences(nested.plan()))
                : restated;
    }

    private SinterException ungrouped(Attribute column) {
        String problem = keys.isEmpty()
                ? " stands outside an aggregate function in a query that aggregates all rows. Add it to a GROUP BY"
                : " is neither grouped nor inside an aggregate function. Add it to GROUP BY";
        return new SinterException("42803", "The column " + Names.quote(column.name()) + problem + ", or use any_value")
                .named(
                        keys.isEmpty() ? "MISSING_GROUP_BY" : "MISSING_AGGREGATION",
                        "expression",
                        Names.quote(column.name()),
                        "expressionAnyValue",
                        "any_value(" + Names.quote(column.name()) + ")")
                .at(column.origin());
    }
}

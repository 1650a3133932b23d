package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.analysis.unresolved.Pivot;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Project;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** PIVOT, as an aggregate with one filtered call for each value. It groups by every column that it does not mention. */
final class PivotResolver {
    private final Scope scope;
    private final Map<Expression, Alias> calls = new LinkedHashMap<>();

    private PivotResolver(Scope scope) {
        this.scope = scope;
    }

    static Relation resolve(Pivot pivot, AnalysisContext environment) {
        Relation input =
                Relation.of(PlanResolver.resolve(pivot.child(0), environment).toNamedPlan());
        return new PivotResolver(Scope.of(environment, input.columns())).resolve(pivot, input);
    }

    private Relation resolve(Pivot pivot, Relation input) {
        Expression key = ExpressionResolver.resolve(pivot.key(), scope);
        if (!key.type().isOrderable()) {
            throw new SinterException(
                            "42818",
                            "PIVOT cannot compare values of type " + key.type().sql())
                    .named("INCOMPARABLE_PIVOT_COLUMN")
                    .at(pivot.key().origin());
        }
        List<Expression> aggregates = ExpressionResolver.resolveAll(pivot.aggregates(), scope);
        List<Attribute> groups = new ArrayList<>(input.visible());
        groups.removeAll(key.references());
        boolean allNumbers = true;
        for (Expression aggregate : aggregates) {
            allNumbers &= aggregate.type().isNumeric() || aggregate.type() == AtomicType.BOOLEAN;
            Placement.requireNoWindow(aggregate, "PIVOT");
            requireAggregated(aggregate, input);
            groups.removeAll(aggregate.references());
        }
        Keys.requireNoMap(groups, "PIVOT");
        List<NamedExpression> columns = new ArrayList<>();
        for (Expression written : pivot.values()) {
            Expression value = ExpressionResolver.resolve(written, scope);
            Expression matches = Comparison.nullSafeEqual(key, constant(value, key.type()));
            String name = written instanceof Alias alias ? alias.name() : text(value);
            for (int i = 0; i < aggregates.size(); i++) {
                String suffix = aggregates.size() == 1
                        ? ""
                        : "_" + nameOf(pivot.aggregates().get(i));
                columns.add(new Alias(cell(aggregates.get(i), matches, allNumbers), name + suffix));
            }
        }
        Relation keys = Relation.of(input.plan(), groups);
        Relation grouped = keys.hasSession()
                ? SessionWindows.group(keys, List.copyOf(calls.values()), scope.environment())
                : keys.over(new Aggregate(groups, List.copyOf(calls.values()), input.plan()));
        columns.addAll(0, grouped.visible());
        return Relation.of(new Project(columns, grouped.plan()));
    }

    private static void requireAggregated(Expression node, Relation input) {
        if (node instanceof AggregateCall) {
            return;
        }
        if (node instanceof GroupingCall call) {
            throw call.misplaced();
        }
        if ((node instanceof Attribute || node instanceof SubqueryExpression)
                && !Collections.disjoint(node.references(), input.visible())) {
            throw new SinterException("42803", "In PIVOT, " + node.sql() + " must be inside an aggregate function")
                    .at(node.origin());
        }
        for (Expression child : node.children()) {
            requireAggregated(child, input);
        }
    }

    private Literal constant(Expression value, DataType type) {
        if (!value.foldable()) {
            throw new SinterException("42K08", "A value of PIVOT must be a constant, which " + value.sql() + " is not")
                    .named("NON_LITERAL_PIVOT_VALUES")
                    .at(value.origin());
        }
        if (!value.type().equals(type) && !Casts.exists(value.type(), type, scope.dialect())) {
            throw new SinterException(
                            "42K09", "The value " + value.sql() + " of PIVOT does not fit the type " + type.sql())
                    .named("PIVOT_VALUE_DATA_TYPE_MISMATCH")
                    .at(value.origin());
        }
        return Constants.fold(
                Casts.to(value, type, scope.dialect()), scope.environment().cancellation());
    }

    private String text(Expression value) {
        Literal text = Constants.fold(
                Casts.to(value, AtomicType.STRING, scope.dialect()),
                scope.environment().cancellation());
        return text.isNull() ? "null" : text.sql();
    }

    private String nameOf(Expression aggregate) {
        return aggregate instanceof Alias alias
                ? alias.name()
                : ColumnNames.of(aggregate, scope, FunctionRegistry.builtIn());
    }

    /** Where all aggregates are numbers, Spark leaves a cell without rows NULL, even that of a count. */
    private Expression cell(Expression aggregate, Expression matches, boolean emptyIsNull) {
        Expression value = FunctionResolver.replaceCalls(aggregate, each -> {
            AggregateCall call = (AggregateCall) each;
            return column(call.with(call.arguments(), call.distinct(), And.of(List.of(matches, call.filter()))));
        });
        if (!emptyIsNull
                || (aggregate instanceof AggregateCall call
                        && call.function().emptyResult(call.type()).isNull())) {
            return value;
        }
        Attribute rows = column(new AggregateCall(Aggregates.COUNT, List.of(), AtomicType.LONG, false, matches));
        return CaseWhen.of(Comparison.equal(rows, Literal.of(0L)), Literal.nullOf(value.type()), value);
    }

    private Attribute column(Expression call) {
        return calls.computeIfAbsent(call, absent -> new Alias(call, call.sql()))
                .toAttribute();
    }
}

package dev.sinter.printer;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.AggregateFunction;
import dev.sinter.aggregate.FirstLast;
import dev.sinter.aggregate.state.ApproximateCount;
import dev.sinter.aggregate.state.ApproximatePercentile;
import dev.sinter.aggregate.state.CollectList;
import dev.sinter.aggregate.state.CollectSet;
import dev.sinter.aggregate.state.Direction;
import dev.sinter.aggregate.state.DoubleValues;
import dev.sinter.aggregate.state.Histogram;
import dev.sinter.aggregate.state.ListAggregate;
import dev.sinter.aggregate.state.Mode;
import dev.sinter.aggregate.state.Percentile;
import dev.sinter.aggregate.state.TopNBy;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.CustomFunction;
import dev.sinter.function.collection.NestedKeys;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes one call of an aggregate function, with the constants that the analyzer took out of its arguments. */
final class AggregateCallPrinter {
    private static final int DEFAULT_PRECISION = 9;

    private final AggregateCall call;
    private final PrintScope scope;
    private final List<Expression> values;
    private final List<String> arguments = new ArrayList<>();
    private String withinGroup = "";
    private String nulls = "";

    private AggregateCallPrinter(AggregateCall call, PrintScope scope) {
        this.call = call;
        this.scope = scope;
        this.values = TreeNode.map(call.arguments(), AggregateCallPrinter::unnormalized);
    }

    /** The call, which OVER may follow. */
    static String print(AggregateCall call, PrintScope scope) {
        DialectCheck.aggregate(call, scope.spelling().dialect());
        AggregateCallPrinter printer = new AggregateCallPrinter(call, scope);
        String spelled = scope.spelling().expression(call, operand -> printer.operand(unnormalized(operand)));
        return spelled != null ? spelled : printer.text();
    }

    /**
     * An argument that is computed only in the rows that pass a filter, if it could fail in the others. Spark computes
     * it ahead of FILTER in a window, beside a DISTINCT call, and wherever it is a common subexpression.
     */
    static Expression guarded(Expression argument, Expression filter) {
        return filter.equals(Literal.TRUE) || argument.equals(filter) || argument.foldable() || !argument.canFail()
                ? argument
                : CaseWhen.of(filter, argument, Literal.nullOf(argument.type()));
    }

    /** A key or a distinct value as it was written. Spark gives it its one form by itself. */
    static Expression unnormalized(Expression value) {
        return isCallOf(NestedKeys.class, value) ? value.child(0) : value;
    }

    private static boolean isCallOf(Class<?> owner, Expression value) {
        return value instanceof Call call
                && call.function() instanceof ScalarFunction.Fixed fixed
                && fixed.implementation().method().getDeclaringClass() == owner;
    }

    /** The FILTER clause after a space, or nothing. */
    static String filter(Expression condition, PrintScope scope) {
        return condition.equals(Literal.TRUE)
                ? ""
                : " FILTER (WHERE " + ExpressionPrinter.print(condition, scope) + ")";
    }

    /** The keys of a {@code listagg}. */
    static List<SortOrder> orderOf(AggregateCall call, ListAggregate list) {
        List<SortOrder> order = new ArrayList<>();
        for (Direction direction : list.directions()) {
            Expression key = unnormalized(call.arguments().get(order.size() + 1));
            order.add(new SortOrder(key, direction.ascending(), direction.nullsFirst()));
        }
        return order;
    }

    private String text() {
        AggregateFunction function = call.function();
        if (function instanceof Percentile percentile) {
            percentile(percentile);
        } else if (function instanceof ApproximatePercentile percentile) {
            add(measured(call.type() instanceof ArrayType array ? array.element() : call.type()));
            arguments.add(fractions(percentile.fractions()));
            arguments.add(String.valueOf(Math.round(1 / percentile.error())));
        } else if (function instanceof Histogram histogram) {
            add(measured(((ArrayType) call.type()).element().children().get(0)));
            arguments.add(String.valueOf(histogram.bins()));
        } else if (function instanceof ListAggregate list) {
            add(values.get(0));
            if (!list.separator().isNull()) {
                add(list.separator());
            }
            orderBy(orderOf(call, list));
        } else if (function instanceof Mode mode && mode.greatest()) {
            orderBy(List.of(new SortOrder(values.get(0), false)));
        } else {
            for (Expression value : values) {
                add(value);
            }
            addOptions(function);
        }
        String name = function instanceof CustomFunction ? Names.quote(function.name()) : function.name();
        boolean countsRows = arguments.isEmpty() && withinGroup.isEmpty();
        return name + "(" + (call.distinct() ? "DISTINCT " : "") + (countsRows ? "*" : String.join(", ", arguments))
                + ")" + withinGroup + filter(call.filter(), scope) + nulls;
    }

    private void addOptions(AggregateFunction function) {
        if (function instanceof FirstLast pick && pick.ignoreNulls()) {
            arguments.add("true");
        } else if (function instanceof Mode && call.type().isOrderable()) {
            // Without this, Spark takes any of the most frequent values.
            arguments.add("true");
        } else if (function instanceof TopNBy leaders) {
            arguments.add(String.valueOf(leaders.count()));
        } else if (function instanceof ApproximateCount count && count.precision() != DEFAULT_PRECISION) {
            // Of the deviations that give this precision, one in the middle is safe from rounding.
            double deviation = 1.106 / Math.pow(2, (count.precision() - 0.5) / 2);
            add(Literal.of(new BigDecimal(deviation).round(new MathContext(2)).doubleValue()));
        } else if ((function instanceof CollectList list && !list.skipsNulls())
                || (function instanceof CollectSet set && !set.skipsNulls())) {
            nulls = " RESPECT NULLS";
        }
    }

    private void percentile(Percentile percentile) {
        Expression value =
                isCallOf(DoubleValues.class, values.get(0)) ? values.get(0).child(0) : values.get(0);
        if (percentile.name().startsWith("percentile_")) {
            arguments.add(fractions(percentile.fractions()));
            orderBy(List.of(new SortOrder(value, !percentile.descending())));
            return;
        }
        add(value);
        if (!percentile.name().equals("median")) {
            arguments.add(fractions(percentile.fractions()));
        }
        if (values.size() > 1) {
            add(values.get(1));
        }
    }

    /** The first argument before it was made a double, for a function whose result has its type. */
    private Expression measured(DataType type) {
        Expression real = values.get(0);
        boolean converted = type != AtomicType.DOUBLE && (real instanceof Cast || isCallOf(DoubleValues.class, real));
        return Casts.to(converted ? real.child(0) : real, type);
    }

    private String fractions(List<Double> fractions) {
        StringJoiner text = new StringJoiner(", ");
        for (double fraction : fractions) {
            text.add(ExpressionPrinter.print(Literal.of(fraction), scope));
        }
        return call.type() instanceof ArrayType ? "array(" + text + ")" : text.toString();
    }

    private void add(Expression argument) {
        arguments.add(operand(argument));
    }

    private String operand(Expression argument) {
        return ExpressionPrinter.print(guarded(argument), scope);
    }

    private Expression guarded(Expression argument) {
        return guarded(argument, call.filter());
    }

    private void orderBy(List<SortOrder> order) {
        String keys = WindowPrinter.keys(List.of(), SortOrder.mapKeys(order, this::guarded), scope);
        withinGroup = keys.isEmpty() ? "" : " WITHIN GROUP (" + keys + ")";
    }
}

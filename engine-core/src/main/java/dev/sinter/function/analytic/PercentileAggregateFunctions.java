package dev.sinter.function.analytic;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.state.ApproximatePercentile;
import dev.sinter.aggregate.state.DoubleValues;
import dev.sinter.aggregate.state.Histogram;
import dev.sinter.aggregate.state.Percentile;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Percentiles, exact and approximate. Examples are over a column {@code x} of 1, 2, NULL and 6. */
public final class PercentileAggregateFunctions {
    public static final String NAMES = "percentile median percentile_cont percentile_disc percentile_approx"
            + " approx_percentile" + " histogram_numeric";

    private PercentileAggregateFunctions() {}

    @SqlFunction(
            names = "percentile",
            takes = "numeric|day-time|year-month|time, double|array, integral?",
            returns = "double, an interval or a time; an array for an array of fractions",
            description = "The value at a fraction of the way through the sorted values, interpolated. A third"
                    + " argument says how often each value counts.",
            example = "percentile(x, 0.75) => 4.0")
    public static Expression percentile(Arguments call) {
        List<Expression> arguments = new ArrayList<>(List.of(DoubleValues.of(call.get(0))));
        if (call.size() > 2) {
            arguments.add(call.cast(2, AtomicType.LONG));
        }
        Percentile function = new Percentile(call.name(), fractions(call, 1), false, false);
        return new AggregateCall(function, arguments, shapedAs(call.type(1), interpolated(call.type(0))));
    }

    @SqlFunction(
            names = "median",
            takes = "numeric|day-time|year-month|time",
            returns = "double, an interval or a time",
            description = "The middle value, or the mean of the two in the middle.",
            example = "median(x) => 2.0")
    public static Expression median(Arguments call) {
        Percentile function = new Percentile(call.name(), List.of(0.5), false, false);
        return new AggregateCall(function, List.of(DoubleValues.of(call.get(0))), interpolated(call.type(0)));
    }

    @SqlFunction(
            names = "percentile_cont",
            takes = "double|array",
            returns = "double, an interval or a time",
            ordered = true,
            description = "The value at a fraction of the way through the values of WITHIN GROUP (ORDER BY ...),"
                    + " interpolated.",
            example = "percentile_cont(0.75) WITHIN GROUP (ORDER BY x) => 4.0")
    public static Expression continuous(Arguments call) {
        return withinGroup(call, false);
    }

    @SqlFunction(
            names = "percentile_disc",
            takes = "double|array",
            returns = "double, an interval or a time",
            ordered = true,
            description = "The first value of WITHIN GROUP (ORDER BY ...) by which this fraction of the values has"
                    + " been reached.",
            example = "percentile_disc(0.75) WITHIN GROUP (ORDER BY x) => 6.0")
    public static Expression discrete(Arguments call) {
        return withinGroup(call, true);
    }

    @SqlFunction(
            names = "percentile_approx approx_percentile",
            takes = "any, double|array, integral?",
            returns = "same; an array for an array of fractions",
            description = "A number, date, timestamp or interval near a fraction of the way through the sorted"
                    + " values. Its rank is off by at most the count divided by the third argument, which is 10000"
                    + " by default.",
            example = "percentile_approx(x, 0.5) => 2")
    public static Expression approximate(Arguments call) {
        Literal accuracy = call.size() > 2 ? call.constant(2) : Literal.of(10_000);
        if (accuracy.isNull() || accuracy.value().low <= 0 || accuracy.value().low > Integer.MAX_VALUE) {
            throw call.mismatch("the accuracy must be between 1 and " + Integer.MAX_VALUE)
                    .named("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE");
        }
        Expression value = measurable(call, call.get(0));
        return new AggregateCall(
                new ApproximatePercentile(call.name(), fractions(call, 1), 1.0 / accuracy.value().low),
                List.of(DoubleValues.of(value)),
                shapedAs(call.type(1), value.type()));
    }

    @SqlFunction(
            names = "histogram_numeric",
            takes = "any, int",
            returns = "array<struct<x, y:double>>",
            description = "An approximate histogram of numbers, dates, timestamps or intervals, as the centers x and"
                    + " heights y of at most so many bins.",
            example = "histogram_numeric(x, 2) => [{\"x\":1,\"y\":2.0},{\"x\":6,\"y\":1.0}]")
    public static Expression histogram(Arguments call) {
        Literal bins = call.constant(1);
        if (bins.isNull() || bins.value().low < 2) {
            throw call.mismatch("there must be at least 2 bins");
        }
        Expression value = measurable(call, call.get(0));
        DataType bin = StructType.of(new Field("x", value.type()), new Field("y", AtomicType.DOUBLE));
        return new AggregateCall(
                new Histogram(call.name(), (int) bins.value().low),
                List.of(DoubleValues.of(value)),
                new ArrayType(bin));
    }

    /** The key of a function that needs WITHIN GROUP with exactly one. */
    static SortOrder onlyKey(Arguments call) {
        if (call.order().size() != 1) {
            throw new SinterException("42K0K", call.name() + " needs WITHIN GROUP (ORDER BY ...) with one key");
        }
        return call.order().get(0);
    }

    private static Expression withinGroup(Arguments call, boolean discrete) {
        SortOrder key = onlyKey(call);
        Expression value = measurable(call, key.key());
        if (!value.type().isNumeric() && !Coercion.isInterval(value.type()) && !(value.type() instanceof TimeType)) {
            throw call.mismatch("it must be ordered by a number, an interval or a time, not by "
                    + value.type().sql());
        }
        return new AggregateCall(
                new Percentile(call.name(), fractions(call, 0), discrete, !key.ascending()),
                List.of(DoubleValues.of(value)),
                shapedAs(call.type(0), interpolated(value.type())));
    }

    /** A value that lies on a line. A string is read as a double. */
    private static Expression measurable(Arguments call, Expression value) {
        DataType type = value.type();
        if (type == AtomicType.STRING || type == AtomicType.NULL) {
            return Casts.to(value, AtomicType.DOUBLE);
        }
        if (!type.isNumeric() && type.layout() != Layout.INT && type.layout() != Layout.LONG) {
            throw call.mismatch("it cannot measure values of type " + type.sql());
        }
        return value;
    }

    private static DataType interpolated(DataType type) {
        if (type instanceof TimeType) {
            return type;
        }
        if (type instanceof DayTimeIntervalType) {
            return DayTimeIntervalType.DAY_TO_SECOND;
        }
        return type instanceof YearMonthIntervalType ? YearMonthIntervalType.YEAR_TO_MONTH : AtomicType.DOUBLE;
    }

    private static DataType shapedAs(DataType fractions, DataType value) {
        return fractions instanceof ArrayType ? new ArrayType(value) : value;
    }

    private static List<Double> fractions(Arguments call, int index) {
        Literal given = call.constant(index);
        List<Double> fractions = new ArrayList<>();
        if (given.isNull() || !(given.type() instanceof ArrayType)) {
            fractions.add(fraction(call, given.value()));
            return fractions;
        }
        Value array = Interpreter.fold(Casts.to(given, new ArrayType(AtomicType.DOUBLE)))
                .value();
        ArrayVector arrays = (ArrayVector) array.vector;
        for (int i = 0; i < arrays.lengths[array.position]; i++) {
            fractions.add(fraction(call, arrays.elements.read(arrays.starts[array.position] + i, new Value())));
        }
        return fractions;
    }

    private static double fraction(Arguments call, Value value) {
        if (value.isNull || !(value.real >= 0 && value.real <= 1)) {
            throw call.mismatch("a fraction must be between 0 and 1").named("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE");
        }
        return value.real;
    }
}

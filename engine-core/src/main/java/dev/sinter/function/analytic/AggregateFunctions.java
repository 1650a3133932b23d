package dev.sinter.function.analytic;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.aggregate.LegacyTotal;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;

/** The aggregates. An example is over the rows of a column {@code x} that holds 1, 2, NULL and 6. */
public final class AggregateFunctions {
    public static final String NAMES = "count count_if sum avg mean min max any_value first first_value last last_value"
            + " bool_and every bool_or any some stddev stddev_samp std stddev_pop variance var_samp var_pop";

    private AggregateFunctions() {}

    @SqlFunction(
            names = "count",
            takes = "any...",
            returns = "bigint",
            description = "The number of rows in which no argument is NULL; count(*) counts all rows.",
            example = "count(x) => 3")
    public static Expression count(Arguments call) {
        return Aggregates.count(call.list());
    }

    @SqlFunction(
            names = "count_if",
            takes = "boolean",
            returns = "bigint",
            description = "The number of rows for which the condition is true.",
            example = "count_if(isnull(x)) => 1")
    public static Expression countIf(Arguments call) {
        return new AggregateCall(Aggregates.COUNT_IF, call.list(), AtomicType.LONG);
    }

    @SqlFunction(
            names = "sum",
            takes = "numeric|day-time|year-month|timestamp",
            returns = "bigint, double, a decimal with 10 more digits, or the interval's type",
            description =
                    "The sum of the values that are not NULL. It is an error if the result does not fit its type.",
            example = "sum(x) => 9")
    public static Expression sum(Arguments call) {
        return inMode(call, Aggregates.sum(addend(call)));
    }

    @SqlFunction(
            names = "avg mean",
            takes = "numeric|day-time|year-month|timestamp",
            returns = "double, a decimal with 4 more digits after the point, or an interval",
            description = "The mean of the values that are not NULL.",
            example = "avg(x) => 3.0")
    public static Expression average(Arguments call) {
        return inMode(call, Aggregates.average(addend(call)));
    }

    private static Expression inMode(Arguments call, AggregateCall strict) {
        return call.failsOnError() ? strict : LegacyTotal.of(strict);
    }

    /** A timestamp counts as its seconds since 1970. */
    private static Expression addend(Arguments call) {
        return call.type(0) == AtomicType.TIMESTAMP ? call.cast(0, AtomicType.DOUBLE) : call.get(0);
    }

    @SqlFunction(
            names = "min",
            takes = "any",
            returns = "same",
            description = "The least value that is not NULL.",
            example = "min(x) => 1")
    public static Expression min(Arguments call) {
        return Aggregates.min(call.orderable(0));
    }

    @SqlFunction(
            names = "max",
            takes = "any",
            returns = "same",
            description = "The greatest value that is not NULL.",
            example = "max(x) => 6")
    public static Expression max(Arguments call) {
        return Aggregates.max(call.orderable(0));
    }

    @SqlFunction(
            names = "first first_value any_value",
            takes = "any, boolean = false",
            returns = "same",
            description = "The value of the first row to arrive, skipping NULLs if the second argument is true.",
            example = "first(x) => 1")
    public static Expression first(Arguments call) {
        return Aggregates.pick(call.name(), call.get(0), false, ignoresNulls(call));
    }

    @SqlFunction(
            names = "last last_value",
            takes = "any, boolean = false",
            returns = "same",
            description = "The value of the last row to arrive, skipping NULLs if the second argument is true.",
            example = "last(x) => 6")
    public static Expression last(Arguments call) {
        return Aggregates.pick(call.name(), call.get(0), true, ignoresNulls(call));
    }

    static boolean ignoresNulls(Arguments call) {
        Literal flag = call.constant(1);
        if (flag.isNull()) {
            throw call.mismatch("argument 2 must be true or false");
        }
        return flag.value().isTrue();
    }

    @SqlFunction(
            names = "bool_and every",
            takes = "boolean",
            returns = "boolean",
            description = "Whether all values that are not NULL are true.",
            example = "bool_and(isnotnull(x)) => false")
    public static Expression all(Arguments call) {
        return new AggregateCall(Aggregates.BOOL_AND, call.list(), AtomicType.BOOLEAN);
    }

    @SqlFunction(
            names = "bool_or any some",
            takes = "boolean",
            returns = "boolean",
            description = "Whether any value is true.",
            example = "bool_or(isnull(x)) => true")
    public static Expression any(Arguments call) {
        return new AggregateCall(Aggregates.BOOL_OR, call.list(), AtomicType.BOOLEAN);
    }

    @SqlFunction(
            names = "stddev stddev_samp std",
            takes = "double",
            returns = "double",
            description = "The standard deviation of a sample; NULL for fewer than two values.",
            example = "stddev(x) => 2.6457513110645907")
    public static Expression sampleDeviation(Arguments call) {
        return Aggregates.spread(call.name(), call.get(0), true, true);
    }

    @SqlFunction(
            names = "stddev_pop",
            takes = "double",
            returns = "double",
            description = "The standard deviation of a whole population.",
            example = "stddev_pop(x) => 2.160246899469287")
    public static Expression populationDeviation(Arguments call) {
        return Aggregates.spread(call.name(), call.get(0), false, true);
    }

    @SqlFunction(
            names = "variance var_samp",
            takes = "double",
            returns = "double",
            description = "The variance of a sample; NULL for fewer than two values.",
            example = "variance(x) => 7.0")
    public static Expression sampleVariance(Arguments call) {
        return Aggregates.spread(call.name(), call.get(0), true, false);
    }

    @SqlFunction(
            names = "var_pop",
            takes = "double",
            returns = "double",
            description = "The variance of a whole population.",
            example = "var_pop(x) => 4.666666666666667")
    public static Expression populationVariance(Arguments call) {
        return Aggregates.spread(call.name(), call.get(0), false, false);
    }
}

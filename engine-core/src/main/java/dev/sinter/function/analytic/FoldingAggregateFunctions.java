package dev.sinter.function.analytic;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.aggregate.BitAggregate;
import dev.sinter.aggregate.Product;
import dev.sinter.expression.Expression;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;

/** Bitwise aggregates, products, and sums that do not overflow. Examples are over a column {@code x} of 1, 2, NULL and 6. */
public final class FoldingAggregateFunctions {
    public static final String NAMES = "bit_and bit_or bit_xor product try_sum try_avg";

    private FoldingAggregateFunctions() {}

    @SqlFunction(
            names = "bit_and",
            takes = "integral",
            returns = "same",
            description = "The bits that are set in every value that is not NULL.",
            example = "bit_and(x) => 0")
    public static Expression and(Arguments call) {
        return new AggregateCall(new BitAggregate(call.name()), call.list(), call.type(0));
    }

    @SqlFunction(
            names = "bit_or",
            takes = "integral",
            returns = "same",
            description = "The bits that are set in any value.",
            example = "bit_or(x) => 7")
    public static Expression or(Arguments call) {
        return new AggregateCall(new BitAggregate(call.name()), call.list(), call.type(0));
    }

    @SqlFunction(
            names = "bit_xor",
            takes = "integral",
            returns = "same",
            description = "The bits that are set in an odd number of values.",
            example = "bit_xor(x) => 5")
    public static Expression xor(Arguments call) {
        return new AggregateCall(new BitAggregate(call.name()), call.list(), call.type(0));
    }

    @SqlFunction(
            names = "product",
            takes = "double",
            returns = "double",
            description = "The product of the values that are not NULL. Spark has it for DataFrames only.",
            example = "product(x) => 12.0")
    public static Expression product(Arguments call) {
        return new AggregateCall(new Product(call.name()), call.list(), AtomicType.DOUBLE);
    }

    @SqlFunction(
            names = "try_sum",
            takes = "numeric|day-time|year-month",
            returns = "as sum",
            description = "The sum of the values that are not NULL, or NULL if it does not fit its type.",
            example = "try_sum(x) => 9")
    public static Expression trySum(Arguments call) {
        return Aggregates.nullOnOverflow(call.name(), Aggregates.sum(call.get(0)));
    }

    @SqlFunction(
            names = "try_avg",
            takes = "numeric|day-time|year-month",
            returns = "as avg",
            description = "The mean of the values that are not NULL, or NULL on overflow.",
            example = "try_avg(x) => 3.0")
    public static Expression tryAverage(Arguments call) {
        return Aggregates.nullOnOverflow(call.name(), Aggregates.average(call.get(0)));
    }
}

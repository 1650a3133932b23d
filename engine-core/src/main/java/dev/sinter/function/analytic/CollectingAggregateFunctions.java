package dev.sinter.function.analytic;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.ExtremeBy;
import dev.sinter.aggregate.state.ApproximateCount;
import dev.sinter.aggregate.state.CollectList;
import dev.sinter.aggregate.state.CollectSet;
import dev.sinter.aggregate.state.Direction;
import dev.sinter.aggregate.state.ListAggregate;
import dev.sinter.aggregate.state.Mode;
import dev.sinter.aggregate.state.TopNBy;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.hash.ValueHashes;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Aggregates that gather, pick or count values. Examples are over a column {@code x} of 1, 2, NULL and 6. */
public final class CollectingAggregateFunctions {
    public static final String NAMES =
            "collect_list array_agg collect_set listagg string_agg min_by max_by mode" + " approx_count_distinct";

    private static final int MAX_LEADERS = 100_000;

    /** With Spark's hash, the estimate of a large count is Spark's too. */
    private enum SparkHash implements ApproximateCount.Hash {
        INSTANCE;

        @Override
        public long of(Value value, DataType type, Value scratch) {
            return ValueHashes.xxHashOf(value, type, scratch);
        }
    }

    private CollectingAggregateFunctions() {}

    @SqlFunction(
            names = "collect_list array_agg",
            takes = "any, boolean = true",
            returns = "array",
            description = "The values that are not NULL, in the order of the input if that is sorted or small."
                    + " RESPECT NULLS, or a second argument of false, keeps the NULLs.",
            example = "collect_list(x) => [1,2,6]")
    public static Expression list(Arguments call) {
        return new AggregateCall(
                new CollectList(call.name(), AggregateFunctions.ignoresNulls(call)),
                List.of(call.get(0)),
                new ArrayType(call.type(0)));
    }

    @SqlFunction(
            names = "collect_set",
            takes = "any, boolean = true",
            returns = "array",
            description = "The distinct values that are not NULL, in no particular order."
                    + " RESPECT NULLS, or a second argument of false, keeps one NULL.",
            example = "collect_set(isnull(x)) => [false,true]")
    public static Expression set(Arguments call) {
        if (call.type(0).holdsMap()) {
            throw call.mismatch("maps cannot be compared");
        }
        return new AggregateCall(
                new CollectSet(call.name(), AggregateFunctions.ignoresNulls(call)),
                List.of(call.get(0)),
                new ArrayType(call.type(0)));
    }

    @SqlFunction(
            names = "listagg string_agg",
            takes = "string|binary, string|binary?",
            returns = "same",
            ordered = true,
            description = "The values that are not NULL, joined by a constant separator. WITHIN GROUP (ORDER BY ...)"
                    + " gives their order.",
            example = "listagg(x, '-') => 1-2-6")
    public static Expression join(Arguments call) {
        Literal separator = call.size() > 1 ? call.constant(1) : Literal.nullOf(call.type(0));
        if (!separator.isNull() && !separator.type().equals(call.type(0))) {
            throw call.mismatch("the values and the separator must both be strings or both be binary");
        }
        List<Expression> arguments = new ArrayList<>(List.of(call.get(0)));
        List<Direction> directions = new ArrayList<>();
        for (SortOrder key : call.order()) {
            arguments.add(orderable(call, key.key()));
            directions.add(new Direction(key.ascending(), key.nullsFirst()));
        }
        return new AggregateCall(new ListAggregate(call.name(), separator, directions), arguments, call.type(0));
    }

    @SqlFunction(
            names = "min_by",
            takes = "any, any, int?",
            returns = "same, or an array",
            description =
                    "The first argument in a row where the second is least;" + " with a count, in that many rows.",
            example = "min_by(isnull(x), x) => false")
    public static Expression minBy(Arguments call) {
        return extremeBy(call, false);
    }

    @SqlFunction(
            names = "max_by",
            takes = "any, any, int?",
            returns = "same, or an array",
            description =
                    "The first argument in a row where the second is greatest;" + " with a count, in that many rows.",
            example = "max_by(x, x) => 6")
    public static Expression maxBy(Arguments call) {
        return extremeBy(call, true);
    }

    @SqlFunction(
            names = "mode",
            takes = "any?, any?",
            returns = "same",
            ordered = true,
            description = "The most frequent value that is not NULL; of several, the least. mode() WITHIN GROUP"
                    + " (ORDER BY x DESC) gives the greatest. A second argument must be true or false.",
            example = "mode(isnull(x)) => false")
    public static Expression mode(Arguments call) {
        if (call.size() == 0) {
            SortOrder key = PercentileAggregateFunctions.onlyKey(call);
            return new AggregateCall(
                    new Mode(call.name(), !key.ascending()),
                    List.of(key.key()),
                    key.key().type());
        }
        if (!call.order().isEmpty()) {
            throw new SinterException("42K0K", "mode takes either an argument or WITHIN GROUP, not both");
        }
        if (call.size() > 1
                && (call.type(1) != AtomicType.BOOLEAN || call.constant(1).isNull())) {
            throw call.mismatch("argument 2 must be true or false");
        }
        return new AggregateCall(new Mode(call.name(), false), List.of(call.get(0)), call.type(0));
    }

    @SqlFunction(
            names = "approx_count_distinct",
            takes = "any, double = 0.05",
            returns = "bigint",
            description = "An estimate of the number of distinct values, with this relative standard deviation."
                    + " Counts up to 256 are exact.",
            example = "approx_count_distinct(x) => 3")
    public static Expression approximateCount(Arguments call) {
        Literal deviation = call.constant(1);
        double precision = Math.ceil(2 * Math.log(1.106 / deviation.value().real) / Math.log(2));
        if (deviation.isNull() || !(precision >= 4 && precision <= 27)) {
            throw call.mismatch("the relative standard deviation must be between 0.0001 and 0.39");
        }
        return new AggregateCall(
                new ApproximateCount(call.name(), (int) precision, SparkHash.INSTANCE),
                List.of(call.get(0)),
                AtomicType.LONG);
    }

    private static Expression orderable(Arguments call, Expression key) {
        if (!key.type().isOrderable()) {
            throw call.mismatch("values of type " + key.type().sql() + " have no order");
        }
        return key;
    }

    private static Expression extremeBy(Arguments call, boolean greatest) {
        List<Expression> arguments = List.of(call.get(0), orderable(call, call.get(1)));
        if (call.size() == 2) {
            return new AggregateCall(new ExtremeBy(call.name(), greatest), arguments, call.type(0));
        }
        Literal count = call.constant(2);
        if (count.isNull() || count.value().low < 1 || count.value().low > MAX_LEADERS) {
            throw call.mismatch("the count must be between 1 and " + MAX_LEADERS)
                    .named("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE");
        }
        return new AggregateCall(
                new TopNBy(call.name(), greatest, (int) count.value().low), arguments, new ArrayType(call.type(0)));
    }
}

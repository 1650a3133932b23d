package dev.sinter.function.hash;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ValueLimits;
import java.util.List;

/** Summaries of a column by its values' hashes. The example is over 1, 2, NULL and 6. */
public final class SketchAggregateFunctions {
    public static final String NAMES = "count_min_sketch";

    private SketchAggregateFunctions() {}

    @SqlFunction(
            names = "count_min_sketch",
            takes = "any, double, double, int|bigint",
            returns = "binary",
            description = "A sketch of how often each integer, string or binary occurs, given a relative error, a"
                    + " confidence and a seed. Spark's CountMinSketch.readFrom reads it.",
            example = "length(count_min_sketch(x, 0.5D, 0.5D, 1)) => 60")
    public static Expression countMin(Arguments call) {
        if (!call.type(0).isIntegral() && call.type(0) != AtomicType.STRING && call.type(0) != AtomicType.BINARY) {
            throw call.mismatch("it counts integers, strings or binaries");
        }
        Literal error = call.constant(1);
        Literal confidence = call.constant(2);
        Literal seed = call.constant(3);
        if (error.isNull() || !(error.value().real > 0 && Double.isFinite(error.value().real))) {
            throw call.mismatch("the relative error must be positive");
        }
        if (confidence.isNull() || !(confidence.value().real > 0 && confidence.value().real < 1)) {
            throw call.mismatch("the confidence must be between 0 and 1");
        }
        if (seed.isNull()) {
            throw call.mismatch("the seed must not be NULL");
        }
        double width = Math.ceil(2 / error.value().real);
        double depth = Math.ceil(-Math.log1p(-confidence.value().real) / Math.log(2));
        ValueLimits.checkValue((long) CountMinSketch.bytes(depth, width));
        return new AggregateCall(
                new CountMinSketch(call.name(), (int) depth, (int) width, (int) seed.value().low),
                List.of(call.get(0), error, confidence, seed),
                AtomicType.BINARY);
    }
}

package dev.sinter.function.bitmap;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Expression;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;

/** The aggregates that give a bitmap. Examples are over a column {@code x} of 1, 2, NULL and 6. */
public final class BitmapAggregateFunctions {
    public static final String NAMES = "bitmap_construct_agg bitmap_or_agg bitmap_and_agg";

    private BitmapAggregateFunctions() {}

    @SqlFunction(
            names = "bitmap_construct_agg",
            takes = "bigint",
            returns = "binary",
            description = "The bitmap in which the bits at these positions, from 0 to 32,767, are set.",
            example = "bitmap_count(bitmap_construct_agg(x)) => 3")
    public static Expression construct(Arguments call) {
        return new AggregateCall(new BitmapAggregate(call.name()), call.list(), AtomicType.BINARY);
    }

    @SqlFunction(
            names = "bitmap_or_agg",
            takes = "binary",
            returns = "binary",
            description = "The bits that are set in any of the bitmaps.",
            example = "bitmap_count(bitmap_or_agg(unhex(hex(x)))) => 3")
    public static Expression union(Arguments call) {
        return construct(call);
    }

    @SqlFunction(
            names = "bitmap_and_agg",
            takes = "binary",
            returns = "binary",
            description = "The bits that are set in every bitmap that is not NULL.",
            example = "bitmap_count(bitmap_and_agg(unhex(hex(x)))) => 0")
    public static Expression intersection(Arguments call) {
        return construct(call);
    }
}

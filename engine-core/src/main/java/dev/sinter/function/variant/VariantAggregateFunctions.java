package dev.sinter.function.variant;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Expression;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;

/** The aggregate over variants. */
public final class VariantAggregateFunctions {
    public static final String NAMES = "schema_of_variant_agg";

    private VariantAggregateFunctions() {}

    @SqlFunction(
            names = "schema_of_variant_agg",
            takes = "variant",
            returns = "string",
            description = "The types in all of a group's variants, merged as schema_of_variant merges an array's.",
            example = "schema_of_variant_agg(x::variant) => BIGINT")
    public static Expression schemaOfVariantAgg(Arguments call) {
        return new AggregateCall(new SchemaAggregate(call.name()), call.list(), AtomicType.STRING);
    }
}

package dev.sinter.function.collection;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.function.Arguments;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.Lambda;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import java.util.List;
import java.util.function.BinaryOperator;

/** The higher-order functions on maps, each a rewrite to loops over the arrays of a map's keys and values. */
public final class MapLambdaFunctions {
    public static final String NAMES = "transform_keys transform_values map_filter map_zip_with";

    private MapLambdaFunctions() {}

    @SqlFunction(
            names = "transform_keys",
            takes = "any, any",
            returns = "a map",
            description = "The map with the lambda's value, for each key and value, in place of the key.",
            example = "transform_keys(map(1, 5), (k, v) -> k + v) => {6:5}")
    public static Expression transformKeys(Arguments call) {
        Binder.Body body = entryBody(call);
        return withParts(
                call.get(0),
                (keys, values) -> mapOf(
                        call, ArrayLambdaFunctions.zipped(body, keys, values).aligned(), values));
    }

    @SqlFunction(
            names = "transform_values",
            takes = "any, any",
            returns = "a map",
            description = "The map with the lambda's value, for each key and value, in place of the value.",
            example = "transform_values(map(1, 5), (k, v) -> k + v) => {1:6}")
    public static Expression transformValues(Arguments call) {
        Binder.Body body = entryBody(call);
        return withParts(
                call.get(0),
                (keys, values) -> mapOf(
                        call,
                        keys,
                        ArrayLambdaFunctions.zipped(body, keys, values).aligned()));
    }

    @SqlFunction(
            names = "map_filter",
            takes = "any, any",
            returns = "the map's type",
            description = "The entries for whose key and value the lambda is true.",
            example = "map_filter(map(1, 0, 2, 5), (k, v) -> k < v) => {2:5}")
    public static Expression mapFilter(Arguments call) {
        Binder.Body test = ArrayLambdaFunctions.predicate(call, entryBody(call));
        return withParts(
                call.get(0),
                (keys, values) -> Binder.let(
                        ArrayLambdaFunctions.zipped(test, keys, values).aligned(),
                        mask -> mapOf(
                                call,
                                ArrayLambdaFunctions.select(keys, mask),
                                ArrayLambdaFunctions.select(values, mask))));
    }

    @SqlFunction(
            names = "map_zip_with",
            takes = "any, any, any",
            returns = "a map",
            description = "A map from each key of either map to the lambda's value for that key and its two values, of"
                    + " which a missing one is NULL.",
            example = "map_zip_with(map(1, 2), map(1, 3, 4, 5), (k, a, b) -> a + b) => {1:5,4:null}")
    public static Expression mapZipWith(Arguments call) {
        MapType left = mapType(call, 0);
        MapType right = mapType(call, 1);
        DataType text = call.dialect().ansi() ? null : Coercion.commonType(left.key(), right.key(), call.dialect());
        DataType key = text == AtomicType.STRING ? text : Elements.commonType(call, left.key(), right.key());
        Binder.Body body = Lambda.bodyOf(call.get(2), 3, key, left.value(), right.value());
        return Binder.let(
                call.cast(0, new MapType(key, left.value())),
                first -> Binder.let(
                        call.cast(1, new MapType(key, right.value())), second -> merged(call, body, first, second)));
    }

    private static Expression merged(Arguments call, Binder.Body body, Expression first, Expression second) {
        return Binder.let(
                apply(call, "array_union", MapFunctions.keysOf(first), MapFunctions.keysOf(second)),
                keys -> mapOf(
                        call,
                        keys,
                        ArrayLambdaFunctions.zipped(body, keys, valuesAt(keys, first), valuesAt(keys, second))
                                .aligned()));
    }

    private static Expression valuesAt(Expression wanted, Expression map) {
        Expression values = MapFunctions.valuesOf(map);
        return Call.of(ArraySets.method("lookUp"), values.type(), wanted, MapFunctions.keysOf(map), values);
    }

    private static Expression withParts(Expression map, BinaryOperator<Expression> body) {
        return Binder.let(map, once -> body.apply(MapFunctions.keysOf(once), MapFunctions.valuesOf(once)));
    }

    private static Binder.Body entryBody(Arguments call) {
        MapType type = mapType(call, 0);
        return Lambda.bodyOf(call.get(1), 2, type.key(), type.value());
    }

    private static MapType mapType(Arguments call, int index) {
        if (call.type(index) instanceof MapType map) {
            return map;
        }
        throw call.mismatch("argument " + (index + 1) + " must be a map");
    }

    private static Expression mapOf(Arguments call, Expression keys, Expression values) {
        return apply(call, "map_from_arrays", keys, values);
    }

    private static Expression apply(Arguments call, String function, Expression... arguments) {
        return FunctionRegistry.builtIn().resolve(function, List.of(arguments), call.context());
    }
}

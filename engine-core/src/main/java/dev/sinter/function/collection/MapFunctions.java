package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Functions that build maps and take them apart. */
public final class MapFunctions {
    public static final String NAMES =
            "map map_from_arrays map_from_entries map_concat map_keys map_values map_entries map_contains_key";

    private MapFunctions() {}

    @SqlFunction(
            names = "map",
            takes = "any...",
            returns = "map",
            description = "A map of keys and values in turn. A key that is NULL or repeats is an error.",
            example = "map('a', 1, 'b', 2) => {\"a\":1,\"b\":2}")
    public static Expression map(Arguments call) {
        if (call.size() % 2 != 0) {
            throw new SinterException("42605", "map takes a key and a value for each entry");
        }
        MapType type = MapKeys.typeOf(commonType(call, 0, "keys"), commonType(call, 1, "values"));
        List<Expression> parts = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            parts.add(call.cast(i, i % 2 == 0 ? type.key() : type.value()));
        }
        return call.call(type, method("build", type, call.dialect().lastKeyWins()), parts);
    }

    private static DataType commonType(Arguments call, int first, String what) {
        List<DataType> types = new ArrayList<>();
        for (int i = first; i < call.size(); i += 2) {
            types.add(call.type(i));
        }
        DataType common = Coercion.commonType(types, call.dialect());
        if (common == null) {
            throw call.mismatch("the " + what + " must have a type in common");
        }
        return common;
    }

    @Scalar(canFail = true, nulls = "of($even, $odd)")
    public static void build(Value[] parts, DataType type, boolean lastWins, Value out) {
        MapVector map = (MapVector) out.ownVector(type);
        for (int i = 0; i < parts.length; i += 2) {
            map.keys.append(parts[i]);
            map.values.append(parts[i + 1]);
        }
        MapKeys.finish(map, lastWins, out);
    }

    @SqlFunction(
            names = "map_from_arrays",
            takes = "array, array",
            returns = "map",
            description = "A map of an array of keys and an array of as many values.",
            example = "map_from_arrays(array(1, 2), array('a', 'b')) => {1:\"a\",2:\"b\"}")
    public static Expression mapFromArrays(Arguments call) {
        MapType type = MapKeys.typeOf(((ArrayType) call.type(0)).element(), ((ArrayType) call.type(1)).element());
        return call.call(type, method("pair", type, call.dialect().lastKeyWins()));
    }

    @Scalar(canFail = true, nulls = "of($0.element, $1.element)")
    public static void pair(
            ColumnVector left,
            int leftRow,
            ColumnVector right,
            int rightRow,
            DataType type,
            boolean lastWins,
            Value out) {
        ArrayVector keys = (ArrayVector) left;
        ArrayVector values = (ArrayVector) right;
        int count = keys.lengths[leftRow];
        if (count != values.lengths[rightRow]) {
            throw new SinterException(
                    "22023", "map_from_arrays got " + count + " keys, but " + values.lengths[rightRow] + " values");
        }
        MapVector map = (MapVector) out.ownVector(type);
        map.keys.appendRange(keys.elements, keys.starts[leftRow], count);
        map.values.appendRange(values.elements, values.starts[rightRow], count);
        MapKeys.finish(map, lastWins, out);
    }

    @SqlFunction(
            names = "map_from_entries",
            takes = "array",
            returns = "map",
            description = "A map of an array of structs, each a key and a value; NULL if one of the structs is NULL.",
            example = "map_from_entries(array(struct(1, 'a'))) => {1:\"a\"}")
    public static Expression mapFromEntries(Arguments call) {
        if (!(((ArrayType) call.type(0)).element() instanceof StructType entry) || entry.size() != 2) {
            throw call.mismatch("it takes an array of structs that have two fields");
        }
        MapType type = MapKeys.typeOf(entry.field(0).type(), entry.field(1).type());
        return call.call(type, method("fromEntries", type, call.dialect().lastKeyWins()));
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "$0.element")
    public static void fromEntries(ColumnVector vector, int row, DataType type, boolean lastWins, Value out) {
        ArrayVector arrays = (ArrayVector) vector;
        StructVector entries = (StructVector) arrays.elements;
        int start = arrays.starts[row];
        for (int i = start; i < start + arrays.lengths[row]; i++) {
            if (entries.isNull(i)) {
                out.setNull();
                return;
            }
        }
        MapVector map = (MapVector) out.ownVector(type);
        map.keys.appendRange(entries.fields[0], start, arrays.lengths[row]);
        map.values.appendRange(entries.fields[1], start, arrays.lengths[row]);
        MapKeys.finish(map, lastWins, out);
    }

    @SqlFunction(
            names = "map_concat",
            takes = "T...",
            returns = "T",
            description = "The entries of all the maps. A key that two of them have is an error.",
            example = "map_concat(map(1, 'a'), map(2, 'b')) => {1:\"a\",2:\"b\"}")
    public static Expression mapConcat(Arguments call) {
        DataType type = call.size() == 0 ? new MapType(AtomicType.STRING, AtomicType.STRING) : call.type(0);
        if (!(type instanceof MapType)) {
            throw call.mismatch("the arguments must be maps");
        }
        return call.call(type, method("chain", type, call.dialect().lastKeyWins()));
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "$all")
    public static void chain(Value[] maps, DataType type, boolean lastWins, Value out) {
        MapVector result = (MapVector) out.ownVector(type);
        for (Value map : maps) {
            if (map.isNull) {
                out.setNull();
                return;
            }
            MapVector source = (MapVector) map.vector;
            result.keys.appendRange(source.keys, source.starts[map.position], source.lengths[map.position]);
            result.values.appendRange(source.values, source.starts[map.position], source.lengths[map.position]);
        }
        MapKeys.finish(result, lastWins, out);
    }

    @SqlFunction(
            names = "map_keys",
            takes = "map",
            returns = "array",
            description = "The keys of a map.",
            example = "map_keys(map(1, 'a', 2, 'b')) => [1,2]")
    public static Expression mapKeys(Arguments call) {
        return side(call.get(0), 0, "of($0.key | null)");
    }

    @SqlFunction(
            names = "map_values",
            takes = "map",
            returns = "array",
            description = "The values of a map, in the order of map_keys.",
            example = "map_values(map('a', 1, 'b', 2)) => [1,2]")
    public static Expression mapValues(Arguments call) {
        return side(call.get(0), 1, "of($0.value | null)");
    }

    /** As {@code map_keys}, which like Spark's does not tell a schema that no key is NULL. */
    static Expression keysOf(Expression map) {
        return side(map, 0, "of($0.key)");
    }

    /** As {@code map_values}, which like Spark's does not tell a schema whether a value can be NULL. */
    static Expression valuesOf(Expression map) {
        return side(map, 1, "of($0.value)");
    }

    private static Expression side(Expression map, int child, String nulls) {
        DataType type = new ArrayType(map.type().children().get(child));
        Implementation method = method("copySide", child, type).withNulls(nulls);
        return new Call(new ScalarFunction.Fixed(child == 0 ? "map_keys" : "map_values", method), List.of(map), type);
    }

    @Scalar
    public static void copySide(ColumnVector vector, int row, int child, DataType type, Value out) {
        MapVector maps = (MapVector) vector;
        ArrayVector result = (ArrayVector) out.ownVector(type);
        result.elements.appendRange(maps.children[child], maps.starts[row], maps.lengths[row]);
        result.appendArray(0);
        out.setNested(result, 0);
    }

    @SqlFunction(
            names = "map_entries",
            takes = "map",
            returns = "array",
            description = "The entries of a map, as structs of a key and a value.",
            example = "map_entries(map(1, 2)) => [{\"key\":1,\"value\":2}]")
    public static Expression mapEntries(Arguments call) {
        MapType map = (MapType) call.type(0);
        DataType type = new ArrayType(StructType.of(new Field("key", map.key()), new Field("value", map.value())));
        return call.call(type, method("toEntries", type));
    }

    @Scalar(nulls = "of(of($0.key, $0.value))")
    public static void toEntries(ColumnVector vector, int row, DataType type, Value out) {
        MapVector maps = (MapVector) vector;
        ArrayVector result = (ArrayVector) out.ownVector(type);
        StructVector entries = (StructVector) result.elements;
        entries.ensureCapacity(maps.lengths[row]);
        entries.fields[0].appendRange(maps.keys, maps.starts[row], maps.lengths[row]);
        entries.fields[1].appendRange(maps.values, maps.starts[row], maps.lengths[row]);
        entries.size = maps.lengths[row];
        result.appendArray(0);
        out.setNested(result, 0);
    }

    @SqlFunction(
            names = "map_contains_key",
            takes = "map, any",
            returns = "boolean",
            nullable = true,
            description = "Whether a map has a key.",
            example = "map_contains_key(map(1, 'a'), 1) => true")
    public static Expression mapContainsKey(Arguments call) {
        return MapLookups.contains(call);
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(MapFunctions.class, name, prepared);
    }
}

package dev.sinter.function.collection;

import dev.sinter.coercion.Coercion;
import dev.sinter.coercion.NestedCoercion;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** Finds a key in a map. A value that is found points into its map, so nothing is copied. */
public final class MapLookups {
    private MapLookups() {}

    /** {@code map[key]}, where the key takes the type of the map's keys. */
    static Expression subscript(Arguments call) {
        MapType map = (MapType) call.type(0);
        if (map.key() == AtomicType.NULL || !Coercion.canImplicitlyCast(call.type(1), map.key())) {
            return valueAt(call);
        }
        return call.call(map.value(), method("value"), List.of(call.get(0), call.cast(1, map.key())));
    }

    /** {@code element_at(map, key)}. */
    static Expression valueAt(Arguments call) {
        return call.call(((MapType) call.type(0)).value(), method("value"), widened(call));
    }

    static Expression contains(Arguments call) {
        if (call.type(1) == AtomicType.NULL) {
            throw call.mismatch("the key must have a type");
        }
        return call.call(AtomicType.BOOLEAN, method("holds"), widened(call));
    }

    /** The map and the key, with a type of key in common. Text is not read as another type. */
    private static List<Expression> widened(Arguments call) {
        MapType map = (MapType) call.type(0);
        DataType common = Coercion.commonTypeApartFromText(
                map.key(), NestedCoercion.namedLike(call.type(1), map.key()), call.dialect());
        if (common == null) {
            throw call.mismatch("the key and the map's keys must have a type in common")
                    .named("DATATYPE_MISMATCH.MAP_FUNCTION_DIFF_TYPES");
        }
        return List.of(call.cast(0, new MapType(common, map.value())), call.cast(1, common));
    }

    @Scalar(returnsNull = true, picksElement = true)
    public static void value(ColumnVector maps, int row, Value key, Value out) {
        int index = key.isNull ? -1 : find((MapVector) maps, row, key, out);
        if (index < 0) {
            out.setNull();
        } else {
            ((MapVector) maps).values.read(index, out);
        }
    }

    @Scalar(returnsNull = true, nulls = "$1")
    public static boolean holds(ColumnVector maps, int row, Value key, Value out) {
        boolean found = !key.isNull && find((MapVector) maps, row, key, out) >= 0;
        out.isNull = key.isNull;
        return found;
    }

    /** The position of a key in the child vectors, or -1. Each key is read into {@code scratch}. */
    static int find(MapVector maps, int row, Value key, Value scratch) {
        Layout layout = maps.keys.type.layout();
        for (int i = maps.starts[row]; i < maps.starts[row] + maps.lengths[row]; i++) {
            if (Ordering.compare(layout, maps.keys.read(i, scratch), key) == 0) {
                return i;
            }
        }
        return -1;
    }

    private static Implementation method(String name) {
        return Implementation.of(MapLookups.class, name);
    }
}

package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Arrays, maps and structs. Their casts, literals and objects are put together from their parts' by the callers. */
final class NestedTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new NestedTypeOps();

    private NestedTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        throw byParts(type);
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        throw byParts(type);
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return nested(((NestedVector) value.vector).parts(value.position), type, zone);
    }

    @Override
    public String literal(Value value, DataType type) {
        throw byParts(type);
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return type instanceof MapType ? Map.class : List.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        throw byParts(type);
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of();
    }

    private static SinterException byParts(DataType type) {
        return SinterException.internal(type.sql() + " is converted part by part");
    }

    private static String nested(List<Value> parts, DataType type, ZoneId zone) {
        if (type instanceof ArrayType array) {
            StringBuilder text = new StringBuilder("[");
            for (int i = 0; i < parts.size(); i++) {
                text.append(i == 0 ? "" : ",").append(part(parts.get(i), array.element(), zone));
            }
            return text.append(']').toString();
        }
        List<String> items = new ArrayList<>();
        if (type instanceof MapType map) {
            for (int i = 0; i < parts.size(); i += 2) {
                items.add(part(parts.get(i), map.key(), zone) + ":" + part(parts.get(i + 1), map.value(), zone));
            }
            // spark-sql lists a map's entries in the order of their text.
            Collections.sort(items);
        } else {
            for (Field field : ((StructType) type).fieldList()) {
                items.add('"' + field.name() + "\":" + part(parts.get(items.size()), field.type(), zone));
            }
        }
        return "{" + String.join(",", items) + "}";
    }

    private static String part(Value value, DataType type, ZoneId zone) {
        if (value.isNull) {
            return "null";
        }
        return type == AtomicType.STRING ? '"' + value.string() + '"' : ValueText.of(value, type, zone);
    }
}

package dev.sinter.files.delta.log;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns values in vectors into the members of a {@link JsonObject}, and back. */
public final class JsonValues {
    private JsonValues() {}

    /** A value as a commit would spell it; null for one that no commit has, such as a binary. */
    static @Nullable Object read(ColumnVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (vector instanceof StructVector struct && vector.type instanceof StructType type) {
            for (int i = 0; i < struct.fields.length; i++) {
                Object field = read(struct.fields[i], row);
                if (field != null) {
                    members.put(type.field(i).name(), field);
                }
            }
            return members;
        } else if (vector instanceof MapVector map) {
            for (int i = map.start(row); i < map.start(row) + map.length(row); i++) {
                members.put(String.valueOf(read(map.keys, i)), read(map.values, i));
            }
            return members;
        } else if (vector instanceof ArrayVector array) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (int i = array.start(row); i < array.start(row) + array.length(row); i++) {
                elements.add(read(array.elements, i));
            }
            return elements;
        }
        return flat(vector.read(row, new Value()), vector.type);
    }

    private static @Nullable Object flat(Value value, DataType type) {
        if (type instanceof DecimalType decimal) {
            return value.decimal(decimal);
        }
        return switch (type.kind()) {
            case STRING -> value.string();
            case BOOLEAN -> value.isTrue();
            case BYTE, SHORT, INT, LONG -> value.low;
            case FLOAT, DOUBLE -> value.real;
            case DATE -> LocalDate.ofEpochDay(value.low).toString();
            case TIMESTAMP -> instant(value).toString();
            case TIMESTAMP_NTZ -> instant(value).toString().replace("Z", "");
            default -> null;
        };
    }

    private static Instant instant(Value micros) {
        return Instant.EPOCH.plus(micros.low, ChronoUnit.MICROS);
    }

    /** Appends a member, or NULL if it does not fit. A timestamp is given in milliseconds, and anything fits a string. */
    public static void append(@Nullable Object member, ColumnVector vector) {
        Object value = member instanceof JsonObject object ? object.members() : member;
        if (vector instanceof StructVector struct
                && vector.type instanceof StructType type
                && value instanceof Map<?, ?> fields) {
            for (int i = 0; i < struct.fields.length; i++) {
                append(fields.get(type.field(i).name()), struct.fields[i]);
            }
            struct.appendStruct();
        } else if (vector instanceof MapVector map && value instanceof Map<?, ?> entries) {
            int start = map.keys.size;
            entries.forEach((key, entry) -> {
                append(key, map.keys);
                append(entry, map.values);
            });
            map.appendMap(start);
        } else if (vector instanceof ArrayVector array && value instanceof Collection<?> elements) {
            int start = array.elements.size;
            elements.forEach(element -> append(element, array.elements));
            array.appendArray(start);
        } else if (vector.type == AtomicType.STRING && value != null) {
            vector.append(new Value().setString(value instanceof String text ? text : JsonObject.json(value)));
        } else if (vector.type == AtomicType.BOOLEAN && value instanceof Boolean flag) {
            vector.append(new Value().setBoolean(flag));
        } else if (vector.type == AtomicType.TIMESTAMP && value instanceof Long millis) {
            vector.append(new Value().setLong(millis * 1000));
        } else if (vector.type.isIntegral() && value instanceof Number number) {
            vector.append(new Value().setLong(number.longValue()));
        } else {
            vector.appendNull();
        }
    }
}

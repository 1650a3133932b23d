package dev.sinter.text;

import dev.sinter.datetime.Zone;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Values as {@code spark-sql} prints them. */
public final class ValueText {
    private ValueText() {}

    /** The text of a value that is not NULL. */
    public static String of(Value value, DataType type, ZoneId zone) {
        if (type instanceof DecimalType decimal) {
            return value.decimal(decimal).toPlainString();
        }
        if (type.layout() == Layout.NESTED) {
            return nested(((NestedVector) value.vector).parts(value.position), type, zone);
        }
        if (!(type instanceof AtomicType atomic)) {
            return IntervalText.printed(value.low, type);
        }
        return switch (atomic) {
            case NULL -> "NULL";
            case BOOLEAN -> Boolean.toString(value.low != 0);
            case BYTE, SHORT, INT, LONG -> Long.toString(value.low);
            case FLOAT -> Float.toString((float) value.real);
            case DOUBLE -> Double.toString(value.real);
            case STRING, BINARY -> value.string();
            case DATE -> {
                Value text = new Value();
                TextFormatters.formatDate((int) value.low, text);
                yield text.string();
            }
            case INTERVAL -> {
                Value text = new Value();
                CalendarIntervalText.format(value.high, value.low, text);
                yield text.string();
            }
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                Value text = new Value();
                TextFormatters.formatTimestamp(
                        value.low, Zone.of(type == AtomicType.TIMESTAMP ? zone : ZoneOffset.UTC), text);
                yield text.string();
            }
        };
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
        return type == AtomicType.STRING ? '"' + value.string() + '"' : of(value, type, zone);
    }
}

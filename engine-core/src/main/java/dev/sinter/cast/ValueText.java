package dev.sinter.cast;

import dev.sinter.datetime.Zone;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.StringJoiner;

/** Values as {@code spark-sql} prints them. */
public final class ValueText {
    private ValueText() {}

    /** The text of a value that is not NULL. */
    public static String of(Value value, DataType type, ZoneId zone) {
        if (type instanceof DecimalType decimal) {
            return value.decimal(decimal).toPlainString();
        }
        if (type instanceof ArrayType array) {
            return array((ArrayVector) value.vector, value.position, array.element(), zone);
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
            case TIMESTAMP -> {
                Value text = new Value();
                TextFormatters.formatTimestamp(value.low, Zone.of(zone), text);
                yield text.string();
            }
        };
    }

    private static String array(ArrayVector arrays, int row, DataType elementType, ZoneId zone) {
        StringJoiner text = new StringJoiner(",", "[", "]");
        String quote = elementType == AtomicType.STRING ? "\"" : "";
        Value element = new Value();
        for (int i = 0; i < arrays.lengths[row]; i++) {
            arrays.elements.read(arrays.starts[row] + i, element);
            text.add(element.isNull ? "null" : quote + of(element, elementType, zone) + quote);
        }
        return text.toString();
    }
}

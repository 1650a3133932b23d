package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.Times;
import dev.sinter.expression.Literal;
import dev.sinter.text.IntervalText;
import dev.sinter.text.ValueText;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.ObjectType;
import dev.sinter.types.StructType;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** Writes a constant so that it is read back with exactly its value and its type, in any time zone. */
public final class LiteralPrinter {
    /** The days of the years 1 to 9999, which are written as dates. */
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();

    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    /** {@code make_interval} takes its seconds as a decimal of 18 digits. */
    private static final long MOST_MICROS = 999_999_999_999_999_999L;

    private LiteralPrinter() {}

    public static String print(Literal literal) {
        return print(literal.value(), literal.type());
    }

    public static String print(Value value, DataType type) {
        if (value.isNull) {
            return type == AtomicType.NULL ? "NULL" : cast("NULL", type);
        } else if (type instanceof AtomicType atomic) {
            return atomic(value, atomic);
        } else if (type instanceof DecimalType decimal) {
            BigDecimal number = value.decimal(decimal);
            String text = number.toPlainString() + "BD";
            return Math.max(number.precision(), number.scale()) == decimal.precision() ? text : cast(text, type);
        } else if (Coercion.isInterval(type)) {
            return IntervalText.literal(value.low, type);
        }
        return nested(value, type);
    }

    private static String atomic(Value value, AtomicType type) {
        return switch (type) {
            case NULL -> "NULL";
            case BOOLEAN -> value.isTrue() ? "TRUE" : "FALSE";
            case BYTE -> value.low + "Y";
            case SHORT -> value.low + "S";
            case INT -> Long.toString(value.low);
            case LONG -> value.low + "L";
            case FLOAT, DOUBLE -> floating(value.real, type);
            case STRING -> text(value);
            case BINARY -> binary(value);
            case DATE ->
                value.low >= FIRST_DAY && value.low <= LAST_DAY
                        ? "DATE '" + LocalDate.ofEpochDay(value.low) + "'"
                        : "date_from_unix_date(" + value.low + ")";
            case TIMESTAMP -> {
                long day = Math.floorDiv(value.low, Times.MICROS_PER_DAY);
                yield day >= FIRST_DAY && day <= LAST_DAY
                        ? "TIMESTAMP '" + wallClock(value) + "Z'"
                        : "timestamp_micros(" + value.low + "L)";
            }
            case TIMESTAMP_NTZ -> "TIMESTAMP_NTZ '" + wallClock(value) + "'";
            case INTERVAL ->
                calendarInterval(CalendarIntervals.months(value.high), CalendarIntervals.days(value.high), value.low);
        };
    }

    private static String floating(double number, AtomicType type) {
        if (!Double.isFinite(number)) {
            return cast("'" + number + "'", type);
        }
        if (type == AtomicType.DOUBLE) {
            return number + "D";
        }
        // The shortest digits of the largest float are more than it, and Spark checks the digits.
        return (Math.abs(number) == Float.MAX_VALUE ? Double.toString(number) : Float.toString((float) number)) + "F";
    }

    private static String wallClock(Value timestamp) {
        return ValueText.of(timestamp, AtomicType.TIMESTAMP_NTZ, ZoneOffset.UTC);
    }

    private static String calendarInterval(int months, int days, long micros) {
        long part = Math.max(-MOST_MICROS, Math.min(MOST_MICROS, micros));
        String seconds = BigDecimal.valueOf(part, 6).toPlainString();
        String made = "make_interval(0, " + months + ", 0, " + days + ", 0, 0, " + seconds + "BD)";
        return part == micros ? made : "(" + made + " + " + calendarInterval(0, 0, micros - part) + ")";
    }

    /** Bytes that are not UTF-8 have no spelling between quotes. */
    private static String text(Value value) {
        String text = value.string();
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return Arrays.equals(encoded, 0, encoded.length, value.bytes, value.offset, value.offset + value.length)
                ? string(text)
                : cast(binary(value), AtomicType.STRING);
    }

    /** Text in quotes. Characters that do not show are escaped, and so is the brace with which Spark's variables start. */
    public static String string(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '\'' || next == '\\') {
                quoted.append('\\').append(next);
            } else if (next == '\n') {
                quoted.append("\\n");
            } else if (Character.isISOControl(next)
                    || Character.getType(next) == Character.FORMAT
                    || (next == '{' && i > 0 && text.charAt(i - 1) == '$')) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                quoted.append(next);
            }
        }
        return quoted.append('\'').toString();
    }

    private static String binary(Value value) {
        return "X'" + HexFormat.of().withUpperCase().formatHex(value.bytes, value.offset, value.offset + value.length)
                + "'";
    }

    private static String nested(Value value, DataType type) {
        if (type instanceof ObjectType) {
            throw SinterException.unsupported("writing an application's object as SQL");
        }
        List<DataType> types = type.children();
        List<String> parts = new ArrayList<>();
        for (Value part : ((NestedVector) value.vector).parts(value.position)) {
            parts.add(print(part, types.get(parts.size() % types.size())));
        }
        if (type instanceof StructType struct) {
            return struct(struct, parts);
        }
        String built = type.typeName() + "(" + String.join(", ", parts) + ")";
        return parts.isEmpty() ? cast(built, type) : built;
    }

    /** A struct of values that are printed already. */
    static String struct(StructType type, List<String> values) {
        StringJoiner text = new StringJoiner(", ", values.isEmpty() ? "struct(" : "named_struct(", ")");
        for (int i = 0; i < values.size(); i++) {
            text.add(string(type.field(i).name())).add(values.get(i));
        }
        return text.toString();
    }

    private static String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + TypePrinter.print(type) + ")";
    }
}

package dev.sinter.function.document;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Attribute;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.Numerals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Conversions between text and single values. Each reuses its result's holder, so a worker makes its own. */
public final class ValueFormats {
    private static final String CLOCK = "yyyy-MM-dd'T'HH:mm:ss[.SSS]";
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();

    private ValueFormats() {}

    /** Reads text by the options' pattern for the type, or else as a cast does. The result is null for bad text. */
    public static Function<Value, @Nullable Value> parser(DataType type, FormatOptions options) {
        UnaryOperator<Value> strict = strictParser(type, options);
        boolean refusesZone = type == AtomicType.TIMESTAMP_NTZ && pattern(type, options) == null;
        return text -> {
            try {
                return refusesZone && namesZone(text) ? null : strict.apply(text);
            } catch (SinterException e) {
                if (!e.sqlState().startsWith("22")) {
                    throw e;
                }
                return null;
            }
        };
    }

    private static UnaryOperator<Value> strictParser(DataType type, FormatOptions options) {
        String written = pattern(type, options);
        if (written == null) {
            return cast(AtomicType.STRING, type, options);
        }
        DatetimePattern pattern = DatetimePattern.forParsing(written);
        Zone zone = Zone.of(options.zone());
        Value out = new Value();
        if (type == AtomicType.DATE) {
            return text -> out.setLong(pattern.parseDate(text.bytes, text.offset, text.length));
        }
        return type == AtomicType.TIMESTAMP
                ? text -> out.setLong(pattern.parse(text.bytes, text.offset, text.length, zone))
                : text -> out.setLong(pattern.parseWithoutZone(text.bytes, text.offset, text.length));
    }

    /** Writes a value that is not NULL. */
    public static UnaryOperator<Value> formatter(DataType type, FormatOptions options) {
        Value out = new Value();
        if (type instanceof DecimalType decimal) {
            // Unlike a cast, Spark writes a small decimal with an exponent.
            return value -> out.setString(value.decimal(decimal).toString());
        }
        String written = pattern(type, options);
        if (written == null && type != AtomicType.TIMESTAMP && type != AtomicType.TIMESTAMP_NTZ) {
            return cast(type, AtomicType.STRING, options);
        }
        boolean zoned = type == AtomicType.TIMESTAMP;
        DatetimePattern pattern =
                DatetimePattern.forFormatting(written != null ? written : zoned ? CLOCK + "[XXXXX]" : CLOCK);
        Zone zone = zoned ? Zone.of(options.zone()) : Zone.UTC;
        return value -> {
            if (type == AtomicType.DATE) {
                pattern.formatDate((int) value.low, out);
            } else {
                pattern.format(value.low, zone, out);
            }
            return out;
        };
    }

    /** The number that text with optional commas spells, or null. */
    public static @Nullable BigDecimal decimal(String text) {
        try {
            return Numerals.parse(text.replace(",", ""));
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** Rounds a number into a holder, and returns that, or null if there is no number or it does not fit. */
    public static @Nullable Value fit(@Nullable BigDecimal number, DecimalType type, Value out) {
        return number != null && Decimals.store(number, type.precision(), type.scale(), out)
                ? out.setWide(out.high, out.low)
                : null;
    }

    private static @Nullable String pattern(DataType type, FormatOptions options) {
        if (type == AtomicType.DATE) {
            return options.get("dateFormat");
        }
        if (type == AtomicType.TIMESTAMP) {
            return options.get("timestampFormat");
        }
        return type == AtomicType.TIMESTAMP_NTZ ? options.get("timestampNTZFormat") : null;
    }

    private static boolean namesZone(Value text) {
        for (int i = DATE_LENGTH + 1; i < text.length; i++) {
            byte next = text.bytes[text.offset + i];
            if (next == '+' || next == '-' || next >= 'A') {
                return true;
            }
        }
        return false;
    }

    private static UnaryOperator<Value> cast(DataType from, DataType to, FormatOptions options) {
        Attribute input = new Attribute("value", from);
        Evaluator cast = new Interpreter(List.of(input)).bind(Casts.to(input, to, options.zone()));
        Value[] row = new Value[1];
        return value -> {
            row[0] = value;
            return cast.evaluate(row);
        };
    }
}

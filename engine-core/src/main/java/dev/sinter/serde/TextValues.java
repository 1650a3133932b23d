package dev.sinter.serde;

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
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads single values from text. Each parser reuses its result's holder, so a worker makes its own. */
public final class TextValues {
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();

    private static final Pattern GROUPED = Pattern.compile("[-+]?\\d{1,3}(,\\d{2,3})*,\\d{3}(\\.\\d*)?");

    private TextValues() {}

    /** Reads text by the options' pattern for the type, or else as a cast does. The result is null for bad text. */
    public static Function<Value, @Nullable Value> parser(DataType type, FormatOptions options) {
        UnaryOperator<Value> strict = strictParser(type, options);
        boolean refusesZone = TextType.of(type) == TextType.LOCAL_TIMESTAMP && options.pattern(type) == null;
        return text -> {
            try {
                return refusesZone && namesZone(text.bytes, text.offset, text.length) ? null : strict.apply(text);
            } catch (SinterException e) {
                if (!e.sqlState().startsWith("22")) {
                    throw e;
                }
                return null;
            }
        };
    }

    /** As {@link #parser}, but bad text is an error. */
    public static UnaryOperator<Value> strictParser(DataType type, FormatOptions options) {
        String written = options.pattern(type);
        if (written == null) {
            return cast(AtomicType.STRING, type, options.zone());
        }
        DatetimePattern pattern = DatetimePattern.forParsing(written);
        Zone zone = Zone.of(options.zone());
        Value out = new Value();
        return text -> out.setLong(TextType.parse(type, pattern, text.bytes, text.offset, text.length, zone));
    }

    /** The number that text with optional commas spells, or null. */
    public static @Nullable BigDecimal decimal(String text) {
        try {
            return Numerals.parse(text.replace(",", ""));
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** Whether a number has commas, and only where they can separate thousands. */
    public static boolean isGrouped(String text) {
        return GROUPED.matcher(text).matches();
    }

    /** Rounds a number into a holder, and returns that, or null if there is no number or it does not fit. */
    public static @Nullable Value fit(@Nullable BigDecimal number, DecimalType type, Value out) {
        return number != null && Decimals.store(number, type.precision(), type.scale(), out)
                ? out.setWide(out.high, out.low)
                : null;
    }

    /** Whether the text of a timestamp goes on to a zone or an offset. */
    public static boolean namesZone(byte[] bytes, int offset, int length) {
        for (int i = DATE_LENGTH + 1; i < length; i++) {
            byte next = bytes[offset + i];
            if (next == '+' || next == '-' || next >= 'A') {
                return true;
            }
        }
        return false;
    }

    /** A cast as a function, for one worker. */
    public static UnaryOperator<Value> cast(DataType from, DataType to, ZoneId zone) {
        Attribute input = new Attribute("value", from);
        Evaluator cast = new Interpreter(List.of(input)).bind(Casts.to(input, to, zone));
        Value[] row = new Value[1];
        return value -> {
            row[0] = value;
            return cast.evaluate(row);
        };
    }
}

package dev.sinter.serde.csv;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.serde.NumberClassifier;
import dev.sinter.serde.TextType;
import dev.sinter.serde.TextValues;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The types that Spark infers for fields, and the numbers that it reads in them. It goes by Java's spellings.
 *
 * @param namedNumbers as {@link #namedNumbers(String, String, String)} gives them
 * @param longest the length in bytes beyond which only plain digits with a point are a number
 * @param patterns gives the options' pattern for a type, if there is one
 */
public record CsvInference(
        Map<String, String> namedNumbers,
        Commas commas,
        int longest,
        boolean preferDate,
        Function<DataType, @Nullable DatetimePattern> patterns,
        Zone zone) {
    /** What a comma among digits does to a field's type. */
    public enum Commas {
        /** It makes the field text. */
        TEXT,
        /** It is passed over, as Spark does. */
        DROPPED,
        /** It makes the field text, and the locale swaps it with the point in decimals. */
        LOCAL
    }

    private static final int INT_DIGITS = 10;
    private static final int LONG_DIGITS = 20;
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();

    /** Maps the options' names for NaN and the infinities to Java's. */
    public static Map<String, String> namedNumbers(String nan, String positive, String negative) {
        Map<String, String> named = new HashMap<>();
        named.put(positive, "Infinity");
        named.put(negative, "-Infinity");
        named.put(nan, "NaN");
        return named;
    }

    /** The first type that a field fits. */
    public DataType infer(byte[] data, int start, int end) {
        int first = skipSign(data, start, end);
        int point = skipDigits(data, first, end);
        if (point == end && end > first && end - first < INT_DIGITS) {
            return AtomicType.INT;
        }
        boolean fraction = point < end - 1 && data[point] == '.' && skipDigits(data, point + 1, end) == end;
        if (fraction && commas != Commas.LOCAL) {
            return AtomicType.DOUBLE;
        }
        if (end - start > longest) {
            return AtomicType.STRING;
        }
        if (isBoolean(data, start, end)) {
            return AtomicType.BOOLEAN;
        }
        // Failing to parse is slow, so what goes on as no number does is not tried as one.
        boolean temporal =
                point > first && point < end && (data[point] == '-' || data[point] == ':' || data[point] == '/');
        DataType number = temporal
                ? null
                : numberType(new String(data, start, end - start, StandardCharsets.UTF_8), point == end);
        return number != null ? number : timeType(data, start, end);
    }

    /** The type of a column that has values of both types. */
    public DataType widen(DataType left, DataType right) {
        if (left == AtomicType.NULL || right == AtomicType.NULL || left.equals(right)) {
            return left == AtomicType.NULL ? right : left;
        }
        if (left.isNumeric() && right.isNumeric()) {
            if (left == AtomicType.DOUBLE || right == AtomicType.DOUBLE) {
                return AtomicType.DOUBLE;
            }
            return left.isIntegral() && right.isIntegral()
                    ? AtomicType.LONG
                    : new DecimalType(Math.max(digits(left), digits(right)), 0);
        }
        boolean times = (left == AtomicType.DATE && right == AtomicType.TIMESTAMP)
                || (left == AtomicType.TIMESTAMP && right == AtomicType.DATE);
        return times && !hasPattern() ? AtomicType.TIMESTAMP : AtomicType.STRING;
    }

    private boolean hasPattern() {
        for (DataType type : TextType.DATETIMES) {
            if (patterns.apply(type) != null) {
                return true;
            }
        }
        return false;
    }

    public static boolean isBoolean(byte[] data, int start, int end) {
        return TextParsers.spells(data, start, end, "true") || TextParsers.spells(data, start, end, "false");
    }

    /** Whether the text is digits, with at most a sign before them. */
    public static boolean isWhole(byte[] data, int start, int end) {
        int first = skipSign(data, start, end);
        return first < end && skipDigits(data, first, end) == end;
    }

    public @Nullable Double real(String text) {
        try {
            return Double.valueOf(namedNumbers.getOrDefault(text, text));
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** Spark drops every separator of thousands, and so reads 1,5 as 15. Unless it is lenient, that is malformed. */
    public @Nullable BigDecimal decimal(String text, boolean lenient) {
        String plain = commas == Commas.LOCAL
                ? text.replace('.', '\0').replace(',', '.').replace('\0', ',')
                : text;
        boolean sound = lenient || plain.indexOf(',') < 0 || TextValues.isGrouped(plain);
        return sound && text.length() <= longest ? TextValues.decimal(plain) : null;
    }

    private @Nullable DataType numberType(String text, boolean whole) {
        boolean drops = commas == Commas.DROPPED;
        BigDecimal number = drops || text.indexOf(',') < 0 ? decimal(text, drops) : null;
        DataType exact = number != null && number.scale() == 0 ? NumberClassifier.wholeType(number, whole) : null;
        return exact != null ? exact : real(text) == null ? null : AtomicType.DOUBLE;
    }

    private DataType timeType(byte[] data, int start, int end) {
        boolean isoDate =
                end - start == DATE_LENGTH && data[start + 4] == '-' && data[start + 7] == '-' && data[end - 1] > ' ';
        if (preferDate
                && (isoDate || patterns.apply(AtomicType.DATE) != null)
                && fits(AtomicType.DATE, data, start, end - start)) {
            return AtomicType.DATE;
        }
        return fits(AtomicType.TIMESTAMP, data, start, end - start) ? AtomicType.TIMESTAMP : AtomicType.STRING;
    }

    private boolean fits(DataType type, byte[] data, int start, int length) {
        DatetimePattern pattern = patterns.apply(type);
        try {
            if (pattern != null) {
                TextType.parse(type, pattern, data, start, length, zone);
            } else if (type == AtomicType.DATE) {
                TextParsers.parseDate(data, start, length);
            } else {
                TextParsers.parseTimestamp(data, start, length, zone);
            }
            return true;
        } catch (SinterException misfit) {
            return false;
        }
    }

    private static int digits(DataType type) {
        return type instanceof DecimalType decimal
                ? decimal.precision()
                : type == AtomicType.INT ? INT_DIGITS : LONG_DIGITS;
    }

    private static int skipSign(byte[] data, int from, int to) {
        return from < to && (data[from] == '-' || data[from] == '+') ? from + 1 : from;
    }

    private static int skipDigits(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }
}

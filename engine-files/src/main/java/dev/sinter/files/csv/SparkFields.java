package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.datetime.DatetimePattern;
import dev.sinter.serde.TextValues;
import dev.sinter.text.TextParsers;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that Spark infers for fields, and the numbers that it reads in them. It goes by Java's spellings. */
final class SparkFields {
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
    private static final Pattern GROUPED = Pattern.compile("[-+]?\\d{1,3}(,\\d{2,3})*,\\d{3}(\\.\\d*)?");
    private static final int MAX_NUMBER_BYTES = 1000;
    private static final int INT_DIGITS = 10;
    private static final int LONG_DIGITS = 20;
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();

    private SparkFields() {}

    /** The first type that a field fits. */
    static DataType infer(byte[] data, int start, int end, CsvOptions options) {
        int first = data[start] == '-' || data[start] == '+' ? start + 1 : start;
        int point = skipDigits(data, first, end);
        if (point == end && end > first && end - first < INT_DIGITS) {
            return AtomicType.INT;
        }
        boolean fraction = point < end - 1 && data[point] == '.' && skipDigits(data, point + 1, end) == end;
        if (fraction && !options.localComma) {
            return AtomicType.DOUBLE;
        }
        if (end - start > MAX_NUMBER_BYTES) {
            return AtomicType.STRING;
        }
        if (CellKind.isBoolean(data, start, end)) {
            return AtomicType.BOOLEAN;
        }
        // Failing to parse is slow, so what goes on as no number does is not tried as one.
        boolean temporal =
                point > first && point < end && (data[point] == '-' || data[point] == ':' || data[point] == '/');
        DataType number =
                temporal ? null : numberType(new String(data, start, end - start, StandardCharsets.UTF_8), options);
        return number != null ? number : timeType(data, start, end, options);
    }

    /** The type of a column that has values of both types. */
    static DataType widen(DataType left, DataType right, CsvOptions options) {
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
        return times && options.patterns.isEmpty() ? AtomicType.TIMESTAMP : AtomicType.STRING;
    }

    static boolean isWhole(String text) {
        return WHOLE.matcher(text).matches();
    }

    static @Nullable Double real(String text, CsvOptions options) {
        try {
            return Double.valueOf(options.namedNumbers.getOrDefault(text, text));
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** Spark drops every separator of thousands, and so reads 1,5 as 15. Unless a mode is lenient, that is malformed. */
    static @Nullable BigDecimal decimal(String text, CsvOptions options, boolean lenient) {
        String plain =
                options.localComma ? text.replace('.', '\0').replace(',', '.').replace('\0', ',') : text;
        boolean sound =
                lenient || plain.indexOf(',') < 0 || GROUPED.matcher(plain).matches();
        return sound && text.length() <= MAX_NUMBER_BYTES ? TextValues.decimal(plain) : null;
    }

    private static @Nullable DataType numberType(String text, CsvOptions options) {
        BigDecimal number = text.indexOf(',') < 0 ? decimal(text, options, false) : null;
        if (number != null && number.scale() == 0 && number.precision() <= DecimalType.MAX_PRECISION) {
            int bits = isWhole(text) ? number.unscaledValue().bitLength() : Long.SIZE;
            if (bits < Long.SIZE) {
                return bits < Integer.SIZE ? AtomicType.INT : AtomicType.LONG;
            }
            return new DecimalType(number.precision(), 0);
        }
        return real(text, options) == null ? null : AtomicType.DOUBLE;
    }

    private static DataType timeType(byte[] data, int start, int end, CsvOptions options) {
        boolean isoDate =
                end - start == DATE_LENGTH && data[start + 4] == '-' && data[start + 7] == '-' && data[end - 1] > ' ';
        if (options.preferDate
                && (isoDate || options.patterns.containsKey(AtomicType.DATE))
                && fits(AtomicType.DATE, data, start, end - start, options)) {
            return AtomicType.DATE;
        }
        return fits(AtomicType.TIMESTAMP, data, start, end - start, options) ? AtomicType.TIMESTAMP : AtomicType.STRING;
    }

    private static boolean fits(DataType type, byte[] data, int start, int length, CsvOptions options) {
        DatetimePattern pattern = options.patterns.get(type);
        try {
            if (pattern != null) {
                pattern.parse(data, start, length, options.zone);
            } else if (type == AtomicType.DATE) {
                TextParsers.parseDate(data, start, length);
            } else {
                TextParsers.parseTimestamp(data, start, length, options.zone);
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

    private static int skipDigits(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }
}

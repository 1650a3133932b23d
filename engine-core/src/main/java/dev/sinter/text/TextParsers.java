package dev.sinter.text;

import dev.sinter.datetime.Zone;
import dev.sinter.numeric.DecimalFloats;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.Numerals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/**
 * Reads values from UTF-8 text as Spark's casts do, for casts and for files. Each method handles the plain form in one
 * short loop, and leaves padding, exponents and errors to a slower one.
 */
public final class TextParsers {
    private static final int LONG_DIGITS = DecimalType.MAX_LONG_PRECISION;
    private static final List<String> TRUE_WORDS = List.of("true", "t", "1", "yes", "y");
    private static final List<String> FALSE_WORDS = List.of("false", "f", "0", "no", "n");

    private TextParsers() {}

    @Scalar(canFail = true)
    public static boolean parseBoolean(byte[] bytes, int offset, int length) {
        int truth = truthOf(bytes, offset, length);
        if (truth < 0) {
            throw CastErrors.malformed(bytes, offset, length, AtomicType.BOOLEAN);
        }
        return truth > 0;
    }

    /** 1 for a word for true, 0 for a word for false, and -1 for any other text. */
    public static int truthOf(byte[] bytes, int offset, int length) {
        int start = trimStart(bytes, offset, offset + length);
        int end = trimEnd(bytes, start, offset + length);
        for (int i = 0; i < TRUE_WORDS.size(); i++) {
            if (spells(bytes, start, end, TRUE_WORDS.get(i))) {
                return 1;
            }
            if (spells(bytes, start, end, FALSE_WORDS.get(i))) {
                return 0;
            }
        }
        return -1;
    }

    /** Whether the text is this lower-case ASCII word, in either case. */
    public static boolean spells(byte[] bytes, int start, int end, String word) {
        boolean same = end - start == word.length();
        for (int i = 0; same && i < word.length(); i++) {
            int letter = bytes[start + i];
            same = (letter >= 'A' ? letter | 0x20 : letter) == word.charAt(i);
        }
        return same;
    }

    @Scalar(canFail = true)
    public static int parseByte(byte[] bytes, int offset, int length) {
        return (int) integer(bytes, offset, length, Byte.MAX_VALUE, AtomicType.BYTE);
    }

    @Scalar(canFail = true)
    public static int parseShort(byte[] bytes, int offset, int length) {
        return (int) integer(bytes, offset, length, Short.MAX_VALUE, AtomicType.SHORT);
    }

    @Scalar(canFail = true)
    public static int parseInt(byte[] bytes, int offset, int length) {
        return (int) integer(bytes, offset, length, Integer.MAX_VALUE, AtomicType.INT);
    }

    @Scalar(canFail = true)
    public static long parseLong(byte[] bytes, int offset, int length) {
        return integer(bytes, offset, length, Long.MAX_VALUE, AtomicType.LONG);
    }

    private static long integer(byte[] bytes, int offset, int length, long max, DataType type) {
        if (length > 0) {
            boolean negative = bytes[offset] == '-';
            long magnitude = negative ? Digits.read(bytes, offset + 1, length - 1) : Digits.read(bytes, offset, length);
            if (magnitude >= 0 && magnitude <= max) {
                return negative ? -magnitude : magnitude;
            }
        }
        return anyInteger(bytes, offset, length, max, type);
    }

    private static long anyInteger(byte[] bytes, int offset, int length, long max, DataType type) {
        int at = trimStart(bytes, offset, offset + length);
        int end = trimEnd(bytes, at, offset + length);
        boolean negative = at < end && bytes[at] == '-';
        if (negative || (at < end && bytes[at] == '+')) {
            at++;
        }
        // Counting downwards reaches the least long, which has no positive counterpart.
        long least = negative ? ~max : -max;
        long value = 0;
        boolean valid = at < end;
        for (; valid && at < end; at++) {
            int digit = bytes[at] - '0';
            valid = digit >= 0 && digit <= 9 && value >= Long.MIN_VALUE / 10 && value * 10 >= least + digit;
            value = value * 10 - digit;
        }
        if (!valid) {
            throw CastErrors.malformed(bytes, offset, length, type);
        }
        return negative ? value : -value;
    }

    @Scalar(canFail = true)
    public static float parseFloat(byte[] bytes, int offset, int length) {
        return (float) floating(bytes, offset, length, true);
    }

    @Scalar(canFail = true)
    public static double parseDouble(byte[] bytes, int offset, int length) {
        return floating(bytes, offset, length, false);
    }

    private static double floating(byte[] bytes, int offset, int length, boolean single) {
        int end = offset + length;
        boolean negative = length > 0 && bytes[offset] == '-';
        int first = negative ? offset + 1 : offset;
        int point = -1;
        long digits = 0;
        int at = first;
        for (; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9 && digits < Long.MAX_VALUE / 10) {
                digits = digits * 10 + digit;
            } else if (digit == '.' - '0' && point < 0) {
                point = at;
                int places = end - at - 1;
                long fraction = end - first <= LONG_DIGITS + 1 ? Digits.read(bytes, at + 1, places) : -1;
                if (fraction >= 0) {
                    digits = digits * Decimals.power(places) + fraction;
                    at = end;
                    break;
                }
            } else {
                break;
            }
        }
        boolean any = at - first > (point < 0 ? 0 : 1);
        long scale = point < 0 ? 0 : at - point - 1;
        if (at < end) {
            scale -= exponent(bytes, at, end);
            for (; scale < 0 && scale >= -LONG_DIGITS && digits < Long.MAX_VALUE / 10; scale++) {
                digits *= 10;
            }
        }
        if (!any || scale < 0 || scale > DecimalFloats.MAX_SCALE) {
            return anyFloating(bytes, offset, length, single);
        }
        double magnitude =
                single ? DecimalFloats.toFloat(digits, (int) scale) : DecimalFloats.toDouble(digits, (int) scale);
        return negative ? -magnitude : magnitude;
    }

    /** The value of a suffix such as {@code e-5}; for anything else, one too large for the plain path. */
    private static long exponent(byte[] bytes, int at, int end) {
        if ((bytes[at] | 0x20) != 'e' || at + 1 == end) {
            return Long.MAX_VALUE;
        }
        int first = bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1;
        long magnitude = Digits.read(bytes, first, end - first);
        return magnitude < 0 ? Long.MAX_VALUE : bytes[at + 1] == '-' ? -magnitude : magnitude;
    }

    private static double anyFloating(byte[] bytes, int offset, int length, boolean single) {
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8).trim();
        try {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                case "nan" -> Double.NaN;
                default -> single ? Float.parseFloat(text) : Double.parseDouble(text);
            };
        } catch (NumberFormatException e) {
            throw CastErrors.malformed(bytes, offset, length, single ? AtomicType.FLOAT : AtomicType.DOUBLE);
        }
    }

    /** The unscaled value of a decimal of up to 18 digits, rounded HALF_UP. */
    @Scalar(canFail = true)
    public static long parseDecimal(byte[] bytes, int offset, int length, int precision, int scale) {
        long plain = plainDecimal(bytes, offset, length, precision, scale);
        if (plain != Long.MIN_VALUE) {
            return plain;
        }
        Value holder = new Value();
        anyDecimal(bytes, offset, length, precision, scale, holder);
        return holder.low;
    }

    /** As {@link #parseDecimal}, for any precision, into both halves of a holder. */
    @Scalar(canFail = true)
    public static void parseWideDecimal(byte[] bytes, int offset, int length, int precision, int scale, Value out) {
        out.isNull = false;
        long plain = plainDecimal(bytes, offset, length, Math.min(precision, LONG_DIGITS), scale);
        if (plain != Long.MIN_VALUE) {
            Decimals.widen(plain, out);
        } else if (!plainWideDecimal(bytes, offset, length, precision, scale, out)) {
            anyDecimal(bytes, offset, length, precision, scale, out);
        }
    }

    /** Reads digits with a sign and a point, or gives the least long. */
    private static long plainDecimal(byte[] bytes, int offset, int length, int precision, int scale) {
        int end = offset + length;
        boolean negative = length > 0 && bytes[offset] == '-';
        int first = negative ? offset + 1 : offset;
        int point = -1;
        long digits = 0;
        for (int at = first; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9 && digits < Long.MAX_VALUE / 10) {
                digits = digits * 10 + digit;
            } else if (digit == '.' - '0' && point < 0) {
                point = at;
            } else {
                return Long.MIN_VALUE;
            }
        }
        int missing = point < 0 ? scale : scale - (end - point - 1);
        if (end - first <= (point < 0 ? 0 : 1) || missing > precision || missing < -LONG_DIGITS) {
            return Long.MIN_VALUE;
        }
        if (missing < 0) {
            digits = Decimals.divideRounding(digits, Decimals.power(-missing));
            missing = 0;
        }
        if (digits >= Decimals.power(precision - missing)) {
            return Long.MIN_VALUE;
        }
        return (negative ? -digits : digits) * Decimals.power(missing);
    }

    private static boolean plainWideDecimal(byte[] bytes, int offset, int length, int precision, int scale, Value out) {
        int end = offset + length;
        boolean negative = length > 0 && bytes[offset] == '-';
        int point = -1;
        int count = 0;
        long high = 0;
        long low = 0;
        for (int at = negative ? offset + 1 : offset; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9 && count++ < DecimalType.MAX_PRECISION) {
                high = Decimals.sumHigh(Decimals.timesHigh(high, low, 10), low * 10, 0, digit);
                low = low * 10 + digit;
            } else if (digit == '.' - '0' && point < 0) {
                point = at;
            } else {
                return false;
            }
        }
        int missing = point < 0 ? scale : scale - (end - point - 1);
        return count > 0
                && Decimals.rescale(
                        negative ? Decimals.negatedHigh(high, low) : high,
                        negative ? -low : low,
                        Math.max(0, -missing),
                        RoundingMode.HALF_UP,
                        Math.max(0, missing),
                        precision,
                        out);
    }

    private static void anyDecimal(byte[] bytes, int offset, int length, int precision, int scale, Value out) {
        BigDecimal number;
        try {
            number = Numerals.parse(new String(bytes, offset, length, StandardCharsets.UTF_8).trim());
        } catch (NumberFormatException e) {
            throw CastErrors.malformed(bytes, offset, length, new DecimalType(precision, scale));
        }
        if (!Decimals.store(number, precision, scale, out)) {
            throw CastErrors.overflow(CastErrors.quoted(bytes, offset, length), new DecimalType(precision, scale));
        }
    }

    /** Reads {@code [+-]yyyy[-m[m][-d[d]]]}, ignoring whatever follows a whole date after a space or a T. */
    @Scalar(canFail = true)
    public static int parseDate(byte[] bytes, int offset, int length) {
        int date = length == DatetimeParser.DATE_LENGTH ? DatetimeParser.plainDate(bytes, offset) : DatetimeParser.NONE;
        return date != DatetimeParser.NONE ? date : new DatetimeParser(bytes, offset, length, AtomicType.DATE).date();
    }

    /** Reads a date and as much as there is of {@code h[h]:m[m]:s[s].fraction zone}. */
    @Scalar(canFail = true)
    public static long parseTimestamp(byte[] bytes, int offset, int length, Zone zone) {
        return DatetimeParser.timestamp(bytes, offset, length, zone, AtomicType.TIMESTAMP);
    }

    /** As {@link #parseTimestamp}, but a zone in the text is ignored. */
    @Scalar(canFail = true)
    public static long parseTimestampNtz(byte[] bytes, int offset, int length) {
        return DatetimeParser.timestamp(bytes, offset, length, Zone.UTC, AtomicType.TIMESTAMP_NTZ);
    }

    public static int trimStart(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && isPadding(bytes[at])) {
            at++;
        }
        return at;
    }

    public static int trimEnd(byte[] bytes, int start, int end) {
        int at = end;
        while (at > start && isPadding(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private static boolean isPadding(byte character) {
        return (character >= 0 && character <= ' ') || character == 0x7F;
    }
}

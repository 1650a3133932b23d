package dev.sinter.text;

import dev.sinter.SinterException;
import dev.sinter.datetime.Times;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DayTimeIntervalType.Unit;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an interval that is written with its type's fields, such as {@code 1 02:30} for DAY TO MINUTE. */
public final class IntervalParser {
    private static final Pattern LITERAL =
            Pattern.compile("(?i)INTERVAL\\s+([+-]?)'([^']*)'\\s+([A-Z]+)(?:\\s+TO\\s+([A-Z]+))?");

    private final String text;
    private final DataType type;
    private int at;

    private IntervalParser(String text, DataType type) {
        this.text = text;
        this.type = type;
    }

    /** The cast from a string, which may also be a whole literal of the same type. */
    @Scalar(canFail = true)
    public static void parseInterval(byte[] bytes, int offset, int length, DataType type, Value out) {
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8).trim();
        Matcher literal = LITERAL.matcher(text);
        boolean whole = literal.matches()
                && IntervalText.fields(type)
                        .equalsIgnoreCase(
                                literal.group(3) + (literal.group(4) == null ? "" : " TO " + literal.group(4)));
        out.setLong(whole ? parse(literal.group(2), literal.group(1).equals("-"), type) : parse(text, false, type));
    }

    /** The months or microseconds in the text between a literal's quotes. */
    public static long parse(String text, boolean negated, DataType type) {
        IntervalParser parser = new IntervalParser(text.trim(), type);
        boolean negative = parser.accept('-');
        if (!negative) {
            parser.accept('+');
        }
        int sign = negative == negated ? 1 : -1;
        try {
            long value = type instanceof DayTimeIntervalType dayTime
                    ? parser.micros(dayTime, sign)
                    : Math.toIntExact(sign * parser.months((YearMonthIntervalType) type));
            parser.require(parser.at == parser.text.length());
            return value;
        } catch (ArithmeticException e) {
            throw parser.invalid();
        }
    }

    private long months(YearMonthIntervalType fields) {
        long first = number(Integer.MAX_VALUE + 1L);
        if (fields.start() == fields.end()) {
            return fields.start() == YearMonthIntervalType.Unit.YEAR ? first * 12 : first;
        }
        require(accept('-'));
        return first * 12 + number(11);
    }

    private long micros(DayTimeIntervalType fields, int sign) {
        long total = 0;
        for (Unit unit : EnumSet.range(fields.start(), fields.end())) {
            require(unit == fields.start() || accept(unit == Unit.HOUR ? ' ' : ':'));
            long count = number(unit == fields.start() ? Long.MAX_VALUE : unit == Unit.HOUR ? 23 : 59);
            total = Math.addExact(total, Math.multiplyExact(sign * count, Times.microsIn(unit)));
        }
        if (fields.end() == Unit.SECOND && accept('.')) {
            int start = at;
            long fraction = number(Long.MAX_VALUE);
            require(at - start <= 9);
            total = Math.addExact(total, sign * fraction * Decimals.power(9 - (at - start)) / 1000);
        }
        return total;
    }

    private long number(long max) {
        int start = at;
        long value = 0;
        for (; at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9'; at++) {
            value = Math.addExact(Math.multiplyExact(value, 10), text.charAt(at) - '0');
        }
        require(at > start && value <= max);
        return value;
    }

    private boolean accept(char expected) {
        boolean found = at < text.length() && text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private void require(boolean valid) {
        if (!valid) {
            throw invalid();
        }
    }

    private SinterException invalid() {
        return new SinterException("22006", "'" + text + "' is not a valid " + type.sql())
                .named("INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING_WITH_NOTICE");
    }
}

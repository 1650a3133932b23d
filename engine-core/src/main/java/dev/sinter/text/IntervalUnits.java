package dev.sinter.text;

import dev.sinter.SinterException;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.Times;
import dev.sinter.numeric.Numerals;
import dev.sinter.numeric.NumericErrors;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.math.BigDecimal;
import java.util.Locale;

/** Reads intervals that are written as amounts and units, such as {@code 1 day 2 hours}. */
public final class IntervalUnits {
    private IntervalUnits() {}

    /** Reads a calendar interval, which may mix months with days. */
    static void calendarInterval(String text, Value out) {
        String[] words = words(text);
        long[] parts = new long[3];
        try {
            for (int i = 0; i < words.length; i += 2) {
                Measure measure = Measure.of(words[i + 1]);
                int part = measure.isMonths() ? 0 : measure.field.equals("DAY") ? 1 : 2;
                long size = part == 1 ? measure.size / Times.MICROS_PER_DAY : measure.size;
                BigDecimal amount = count(words[i], measure).multiply(BigDecimal.valueOf(size));
                parts[part] = Math.addExact(parts[part], amount.toBigInteger().longValueExact());
            }
        } catch (ArithmeticException e) {
            throw CalendarIntervals.overflow();
        }
        CalendarIntervals.store(parts[0], parts[1], parts[2], out);
    }

    /** Amounts and units in turn. */
    public static String[] words(String text) {
        ValueLimits.checkSyntax("The text of an interval", text);
        String joined = text.trim().replaceFirst("(?i)^interval\\s+", "").replaceAll("([+-])\\s+(?=[\\d.])", "$1");
        String[] words = joined.split("\\s+", -1);
        if (words.length % 2 != 0) {
            throw invalidLiteral(text, "interval");
        }
        return words;
    }

    public static BigDecimal count(String value, Measure measure) {
        String text = value.trim();
        boolean negative = false;
        for (int signs = 0; signs < 2 && (text.startsWith("-") || text.startsWith("+")); signs++) {
            negative ^= text.startsWith("-");
            text = text.substring(1).trim();
        }
        int point = measure == Measure.SECOND ? text.indexOf('.') : -1;
        boolean valid = text.length() > (point < 0 ? 0 : 1) && (point < 0 || text.length() - point <= 10);
        for (int i = 0; i < text.length(); i++) {
            valid &= i == point || (text.charAt(i) >= '0' && text.charAt(i) <= '9');
        }
        if (!valid) {
            throw new SinterException(
                            "22006",
                            "'" + value + "' is not a valid number of "
                                    + measure.name().toLowerCase(Locale.ROOT) + "s")
                    .named("INVALID_INTERVAL_FORMAT.INVALID_VALUE");
        }
        BigDecimal number = Numerals.parse(text);
        if (number.precision() > DecimalType.MAX_PRECISION) {
            throw NumericErrors.intervalOverflow();
        }
        return negative ? number.negate() : number;
    }

    public static SinterException invalidLiteral(String text, String type) {
        return new SinterException("42604", "'" + text + "' is not a valid " + type + " literal")
                .named("INVALID_TYPED_LITERAL");
    }

    /** The units, from the largest, each with the field that it counts towards and its months or microseconds. */
    public enum Measure {
        YEAR("YEAR", 12),
        MONTH("MONTH", 1),
        WEEK("DAY", 7 * Times.MICROS_PER_DAY),
        DAY("DAY", Times.MICROS_PER_DAY),
        HOUR("HOUR", Times.MICROS_PER_HOUR),
        MINUTE("MINUTE", Times.MICROS_PER_MINUTE),
        SECOND("SECOND", Times.MICROS_PER_SECOND),
        MILLISECOND("SECOND", 1000),
        MICROSECOND("SECOND", 1);

        public final String field;
        public final long size;

        Measure(String field, long size) {
            this.field = field;
            this.size = size;
        }

        public static Measure of(String unit) {
            String name = unit.toUpperCase(Locale.ROOT);
            String singular = name.endsWith("S") ? name.substring(0, name.length() - 1) : name;
            for (Measure measure : values()) {
                if (measure.name().equals(singular)) {
                    return measure;
                }
            }
            throw new SinterException("22006", "'" + unit + "' is not a unit of an interval")
                    .named("INVALID_INTERVAL_FORMAT.INVALID_UNIT");
        }

        public boolean isMonths() {
            return this == YEAR || this == MONTH;
        }

        public boolean isField() {
            return name().equals(field);
        }
    }
}

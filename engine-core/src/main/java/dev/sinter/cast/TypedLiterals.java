package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.Literal;
import dev.sinter.numeric.Numerals;
import dev.sinter.numeric.NumericErrors;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DayTimeIntervalType.Unit;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The literals that are written as a type's name and a string. Units are in either case, singular or plural. */
public final class TypedLiterals {
    private TypedLiterals() {}

    /** {@code DATE '2024-02-29'}. */
    public static Literal date(String text) {
        return datetime(text, AtomicType.DATE, ZoneOffset.UTC);
    }

    /** {@code TIMESTAMP '2024-02-29 10:00:00'}, in the given zone unless the text names one. */
    public static Literal timestamp(String text, ZoneId zone) {
        return datetime(text, AtomicType.TIMESTAMP, zone);
    }

    /** {@code TIMESTAMP_NTZ '2024-02-29 10:00:00'}. */
    public static Literal timestampNtz(String text) {
        return datetime(text, AtomicType.TIMESTAMP_NTZ, ZoneOffset.UTC);
    }

    private static Literal datetime(String text, DataType type, ZoneId zone) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        try {
            long stored = type == AtomicType.DATE
                    ? TextParsers.parseDate(bytes, 0, bytes.length)
                    : DatetimeParser.timestamp(bytes, 0, bytes.length, Zone.of(zone), type);
            return Literal.of(stored, type);
        } catch (SinterException e) {
            throw e.sqlState().startsWith("22") ? invalid(text, type.sql()) : e;
        }
    }

    /** {@code INTERVAL '1-2' YEAR TO MONTH}, or {@code INTERVAL '3' DAY}. The value may start with two signs. */
    public static Literal interval(String value, String fromUnit, @Nullable String toUnit) {
        if (toUnit == null) {
            return interval(List.of(value), List.of(fromUnit));
        }
        Measure from = Measure.of(fromUnit);
        Measure to = Measure.of(toUnit);
        if (!from.isField() || !to.isField() || from.isMonths() != to.isMonths() || from.compareTo(to) >= 0) {
            throw new SinterException("22006", "There is no interval from " + fromUnit + " to " + toUnit);
        }
        DataType type = typeOf(from, to);
        String text = value.trim();
        boolean negated = text.startsWith("--") || text.startsWith("-+");
        return Literal.of(IntervalParser.parse(negated ? text.substring(1) : text, negated, type), type);
    }

    /** {@code INTERVAL 1 DAY 2 HOURS}: a number for each unit. */
    public static Literal interval(List<String> values, List<String> units) {
        Measure largest = Measure.MICROSECOND;
        Measure smallest = Measure.YEAR;
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < units.size(); i++) {
            Measure measure = Measure.of(units.get(i));
            largest = measure.compareTo(largest) < 0 ? measure : largest;
            smallest = measure.compareTo(smallest) > 0 ? measure : smallest;
            BigDecimal amount = count(values.get(i), measure).multiply(BigDecimal.valueOf(measure.size));
            total = total.add(amount.setScale(0, RoundingMode.DOWN));
        }
        if (largest.isMonths() != smallest.isMonths()) {
            throw new SinterException("42604", "An interval cannot mix years or months with days or smaller units");
        }
        if (total.toBigInteger().bitLength() >= (largest.isMonths() ? Integer.SIZE : Long.SIZE)) {
            throw NumericErrors.intervalOverflow();
        }
        return Literal.of(total.longValue(), typeOf(largest, smallest));
    }

    /** {@code INTERVAL '1 day 2 hours'}. */
    public static Literal interval(String text) {
        String[] words = words(text);
        List<String> values = new ArrayList<>();
        List<String> units = new ArrayList<>();
        for (int i = 0; i < words.length; i += 2) {
            values.add(words[i]);
            units.add(words[i + 1]);
        }
        try {
            return interval(values, units);
        } catch (SinterException e) {
            throw e.sqlState().equals("22006") ? invalid(text, "interval") : e;
        }
    }

    /** The same text as a calendar interval, which may mix months with days. */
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
    private static String[] words(String text) {
        ValueLimits.checkSyntax("The text of an interval", text);
        String joined = text.trim().replaceFirst("(?i)^interval\\s+", "").replaceAll("([+-])\\s+(?=[\\d.])", "$1");
        String[] words = joined.split("\\s+", -1);
        if (words.length % 2 != 0) {
            throw invalid(text, "interval");
        }
        return words;
    }

    private static BigDecimal count(String value, Measure measure) {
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
                    "'" + value + "' is not a valid number of " + measure.name().toLowerCase(Locale.ROOT) + "s");
        }
        BigDecimal number = Numerals.parse(text);
        if (number.precision() > DecimalType.MAX_PRECISION) {
            throw NumericErrors.intervalOverflow();
        }
        return negative ? number.negate() : number;
    }

    private static DataType typeOf(Measure from, Measure to) {
        return from.isMonths()
                ? new YearMonthIntervalType(
                        YearMonthIntervalType.Unit.valueOf(from.field), YearMonthIntervalType.Unit.valueOf(to.field))
                : new DayTimeIntervalType(Unit.valueOf(from.field), Unit.valueOf(to.field));
    }

    private static SinterException invalid(String text, String type) {
        return new SinterException("42604", "'" + text + "' is not a valid " + type + " literal");
    }

    /** The units, from the largest, each with the field that it counts towards and its months or microseconds. */
    private enum Measure {
        YEAR("YEAR", 12),
        MONTH("MONTH", 1),
        WEEK("DAY", 7 * Times.MICROS_PER_DAY),
        DAY("DAY", Times.MICROS_PER_DAY),
        HOUR("HOUR", Times.MICROS_PER_HOUR),
        MINUTE("MINUTE", Times.MICROS_PER_MINUTE),
        SECOND("SECOND", Times.MICROS_PER_SECOND),
        MILLISECOND("SECOND", 1000),
        MICROSECOND("SECOND", 1);

        private final String field;
        private final long size;

        Measure(String field, long size) {
            this.field = field;
            this.size = size;
        }

        static Measure of(String unit) {
            String name = unit.toUpperCase(Locale.ROOT);
            String singular = name.endsWith("S") ? name.substring(0, name.length() - 1) : name;
            for (Measure measure : values()) {
                if (measure.name().equals(singular)) {
                    return measure;
                }
            }
            throw new SinterException("22006", "'" + unit + "' is not a unit of an interval");
        }

        boolean isMonths() {
            return this == YEAR || this == MONTH;
        }

        boolean isField() {
            return name().equals(field);
        }
    }
}

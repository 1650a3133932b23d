package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.numeric.NumericErrors;
import dev.sinter.text.IntervalParser;
import dev.sinter.text.IntervalUnits;
import dev.sinter.text.IntervalUnits.Measure;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DayTimeIntervalType.Unit;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The literals that are written as a type's name and a string. Units are in either case, singular or plural. */
public final class TypedLiterals {
    private TypedLiterals() {}

    /**
     * {@code DATE '2024-02-29'} and the like, in the given zone unless the text names one. Null if the type has no such
     * literals.
     */
    public static @Nullable Literal of(DataType named, String text, ZoneId zone) {
        Value value = new Value();
        try {
            DataType type = TypeOps.of(named).parseLiteral(text.getBytes(StandardCharsets.UTF_8), named, zone, value);
            return type == null ? null : Literal.of(value.low, type);
        } catch (SinterException e) {
            throw e.sqlState().startsWith("22") ? IntervalUnits.invalidLiteral(text, named.sql()) : e;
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
            throw new SinterException("22006", "There is no interval from " + fromUnit + " to " + toUnit)
                    .named("INVALID_INTERVAL_FORMAT.UNSUPPORTED_FROM_TO_EXPRESSION");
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
            BigDecimal amount = IntervalUnits.count(values.get(i), measure).multiply(BigDecimal.valueOf(measure.size));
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
        String[] words = IntervalUnits.words(text);
        List<String> values = new ArrayList<>();
        List<String> units = new ArrayList<>();
        for (int i = 0; i < words.length; i += 2) {
            values.add(words[i]);
            units.add(words[i + 1]);
        }
        try {
            return interval(values, units);
        } catch (SinterException e) {
            throw e.sqlState().equals("22006") ? IntervalUnits.invalidLiteral(text, "interval") : e;
        }
    }

    private static DataType typeOf(Measure from, Measure to) {
        return from.isMonths()
                ? new YearMonthIntervalType(
                        YearMonthIntervalType.Unit.valueOf(from.field), YearMonthIntervalType.Unit.valueOf(to.field))
                : new DayTimeIntervalType(Unit.valueOf(from.field), Unit.valueOf(to.field));
    }
}

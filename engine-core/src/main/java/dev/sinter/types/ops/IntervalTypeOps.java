package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.datetime.Times;
import dev.sinter.text.IntervalParser;
import dev.sinter.text.IntervalText;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Value;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** Day-time and year-month intervals. */
final class IntervalTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new IntervalTypeOps();

    private IntervalTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        return ScalarMethod.of(IntervalParser.class, "parseInterval", type);
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        return ScalarMethod.of(IntervalText.class, "format", type, IntervalText.closing(type));
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return IntervalText.printed(value.low, type);
    }

    @Override
    public String literal(Value value, DataType type) {
        return IntervalText.literal(value.low, type);
    }

    @Override
    public String label(Value value, DataType type) {
        return literal(value, type);
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return type instanceof DayTimeIntervalType ? Duration.class : Period.class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return type instanceof DayTimeIntervalType
                ? Duration.of(value.low, ChronoUnit.MICROS)
                : Period.ofMonths((int) value.low).normalized();
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(
                Duration.class, DayTimeIntervalType.DAY_TO_SECOND, Period.class, YearMonthIntervalType.YEAR_TO_MONTH);
    }

    @Override
    public boolean fromJava(Object object, DataType type, Value out) {
        if (type instanceof DayTimeIntervalType interval && object instanceof Duration length) {
            Duration kept = length.truncatedTo(ChronoUnit.MICROS);
            long micros = ExactTimes.micros(kept.getSeconds(), kept.getNano(), object, type);
            boolean fractions = interval.end() == DayTimeIntervalType.Unit.SECOND;
            ExactTimes.requireWhole(fractions || micros % Times.microsIn(interval.end()) == 0, object, type);
            out.setLong(micros);
            return true;
        } else if (type instanceof YearMonthIntervalType interval && object instanceof Period period) {
            long months = period.toTotalMonths();
            if (!period.equals(period.withDays(0))) {
                throw new SinterException("22008", period + " has days, which a year-month interval cannot hold");
            }
            ExactTimes.requireWhole(
                    interval.end() == YearMonthIntervalType.Unit.MONTH || months % 12 == 0, object, type);
            out.setLong(ExactTimes.narrow(months, object, type));
            return true;
        }
        return false;
    }
}

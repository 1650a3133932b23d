package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Value;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.concurrent.TimeUnit;

/** Dates, times and intervals as the integers that store them. One that would be cut short is an error. */
final class ExactTimes {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private ExactTimes() {}

    /** Fills the holder, or says that objects of this class are no values of the type. */
    static boolean convert(Object value, DataType type, Value out) {
        try {
            return convertExactly(value, type, out);
        } catch (ArithmeticException e) {
            throw new SinterException("22008", value + " is out of the range of " + type, e);
        }
    }

    private static boolean convertExactly(Object value, DataType type, Value out) {
        if (type == AtomicType.DATE && value instanceof LocalDate day) {
            int days = Math.toIntExact(day.toEpochDay());
            out.setLong(days);
        } else if (type == AtomicType.TIMESTAMP && value instanceof Instant instant) {
            out.setLong(micros(instant.getEpochSecond(), instant.getNano(), value));
        } else if (type == AtomicType.TIMESTAMP_NTZ && value instanceof LocalDateTime wall) {
            return convertExactly(wall.toInstant(ZoneOffset.UTC), AtomicType.TIMESTAMP, out);
        } else if (type instanceof DayTimeIntervalType interval && value instanceof Duration length) {
            long unit = switch (interval.end()) {
                case DAY -> TimeUnit.DAYS.toMicros(1);
                case HOUR -> TimeUnit.HOURS.toMicros(1);
                case MINUTE -> TimeUnit.MINUTES.toMicros(1);
                case SECOND -> 1;
            };
            out.setLong(whole(micros(length.getSeconds(), length.getNano(), value), unit, value, type));
        } else if (type instanceof YearMonthIntervalType interval && value instanceof Period period) {
            if (!period.equals(period.withDays(0))) {
                throw tooFine(value, type);
            }
            int unit = interval.end() == YearMonthIntervalType.Unit.YEAR ? 12 : 1;
            int months = Math.toIntExact(whole(period.toTotalMonths(), unit, value, type));
            out.setLong(months);
        } else if (value instanceof java.sql.Date day) {
            return convertExactly(day.toLocalDate(), type, out);
        } else if (value instanceof java.sql.Timestamp time) {
            return convertExactly(type == AtomicType.TIMESTAMP ? time.toInstant() : time.toLocalDateTime(), type, out);
        } else if (value instanceof OffsetDateTime time) {
            return convertExactly(time.toInstant(), type, out);
        } else if (value instanceof ZonedDateTime time) {
            return convertExactly(time.toInstant(), type, out);
        } else {
            return false;
        }
        return true;
    }

    private static long whole(long amount, long unit, Object value, DataType type) {
        if (amount % unit != 0) {
            throw tooFine(value, type);
        }
        return amount;
    }

    private static long micros(long seconds, int nanos, Object value) {
        if (nanos % NANOS_PER_MICRO != 0) {
            throw new SinterException("22008", value + " is finer than a microsecond");
        }
        // The whole seconds of the least value lie below the range, and its fraction brings it back.
        int borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, MICROS_PER_SECOND),
                nanos / NANOS_PER_MICRO - borrowed * MICROS_PER_SECOND);
    }

    private static SinterException tooFine(Object value, DataType type) {
        return new SinterException("22008", value + " is finer than " + type);
    }
}

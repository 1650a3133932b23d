package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.datetime.Times;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Value;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Dates, times and intervals as the integers that store them. Digits below the microsecond are dropped, since clocks give
 * them and SQL has no type that holds them. Any other loss is an error.
 */
public final class ExactTimes {
    private static final int NANOS_PER_MICRO = 1000;
    private static final Map<Class<?>, DataType> TYPES = Map.of(
            LocalDate.class, AtomicType.DATE,
            Date.class, AtomicType.DATE,
            Instant.class, AtomicType.TIMESTAMP,
            Timestamp.class, AtomicType.TIMESTAMP,
            OffsetDateTime.class, AtomicType.TIMESTAMP,
            ZonedDateTime.class, AtomicType.TIMESTAMP,
            LocalDateTime.class, AtomicType.TIMESTAMP_NTZ,
            Duration.class, DayTimeIntervalType.DAY_TO_SECOND,
            Period.class, YearMonthIntervalType.YEAR_TO_MONTH);

    private ExactTimes() {}

    /** The SQL type for a class, or null if it is none of these. Drivers extend the classes of {@code java.sql}. */
    public static @Nullable DataType typeOf(Class<?> kind) {
        for (Class<?> known = kind; known != null; known = known.getSuperclass()) {
            if (TYPES.containsKey(known)) {
                return TYPES.get(known);
            }
        }
        return null;
    }

    /** Fills the holder, or says that objects of this class are no values of the type. */
    public static boolean store(Object value, DataType type, Value out) {
        if (type == AtomicType.DATE && value instanceof LocalDate day) {
            out.setLong(narrow(day.toEpochDay(), value, type));
        } else if (type == AtomicType.TIMESTAMP && value instanceof Instant instant) {
            out.setLong(micros(instant.getEpochSecond(), instant.getNano(), value, type));
        } else if (type == AtomicType.TIMESTAMP_NTZ && value instanceof LocalDateTime wall) {
            long seconds = wall.toEpochSecond(ZoneOffset.UTC);
            out.setLong(micros(seconds, wall.get(ChronoField.NANO_OF_SECOND), value, type));
        } else {
            return storeRare(value, type, out);
        }
        return true;
    }

    private static boolean storeRare(Object value, DataType type, Value out) {
        if (type instanceof DayTimeIntervalType interval && value instanceof Duration length) {
            Duration kept = length.truncatedTo(ChronoUnit.MICROS);
            long micros = micros(kept.getSeconds(), kept.getNano(), value, type);
            boolean fractions = interval.end() == DayTimeIntervalType.Unit.SECOND;
            requireWhole(fractions || micros % Times.microsIn(interval.end()) == 0, value, type);
            out.setLong(micros);
        } else if (type instanceof YearMonthIntervalType interval && value instanceof Period period) {
            long months = period.toTotalMonths();
            if (!period.equals(period.withDays(0))) {
                throw new SinterException("22008", period + " has days, which a year-month interval cannot hold");
            }
            requireWhole(interval.end() == YearMonthIntervalType.Unit.MONTH || months % 12 == 0, value, type);
            out.setLong(narrow(months, value, type));
        } else if (type == AtomicType.DATE && value instanceof Date day) {
            return store(JdbcTimes.day(day), type, out);
        } else if (type == AtomicType.TIMESTAMP_NTZ && value instanceof Timestamp time) {
            return store(JdbcTimes.wallClock(time), type, out);
        } else if (value instanceof Timestamp time) {
            return store(JdbcTimes.instant(time), type, out);
        } else if (value instanceof OffsetDateTime time) {
            return store(time.toInstant(), type, out);
        } else if (value instanceof ZonedDateTime time) {
            return store(time.toInstant(), type, out);
        } else {
            return false;
        }
        return true;
    }

    private static long micros(long seconds, int nanos, Object value, DataType type) {
        try {
            return Times.micros(seconds, nanos / NANOS_PER_MICRO);
        } catch (SinterException overflow) {
            throw outOfRange(value, type);
        }
    }

    private static long narrow(long amount, Object value, DataType type) {
        if (amount != (int) amount) {
            throw outOfRange(value, type);
        }
        return amount;
    }

    private static void requireWhole(boolean whole, Object value, DataType type) {
        if (!whole) {
            throw new SinterException("22008", value + " is finer than " + type);
        }
    }

    private static SinterException outOfRange(Object value, DataType type) {
        return new SinterException("22008", value + " is out of the range of " + type);
    }
}

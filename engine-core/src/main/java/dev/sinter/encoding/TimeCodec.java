package dev.sinter.encoding;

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
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Dates, timestamps and intervals, as the classes of {@code java.time} and {@code java.sql}. */
public final class TimeCodec extends Codec {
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

    private final boolean truncates;

    /** If it {@code truncates}, digits below the microsecond are dropped, and otherwise they are an error. */
    public TimeCodec(DataType type, Class<?> javaClass, String place, boolean truncates) {
        super(type, javaClass, place);
        this.truncates = truncates;
    }

    /** The SQL type for a class, or null if this codec does not know the class. */
    public static @Nullable DataType typeOf(Class<?> javaClass) {
        return TYPES.get(javaClass);
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        if (object == null) {
            out.setNull();
            return;
        }
        try {
            out.setLong(type() == AtomicType.DATE ? days(object) : stored(object));
        } catch (ArithmeticException overflow) {
            throw misfit("22008", "holds " + object + ", which is out of the range of " + type().sql());
        }
    }

    private int days(Object object) {
        if (object instanceof LocalDate day) {
            return Math.toIntExact(day.toEpochDay());
        }
        if (object instanceof Date day) {
            return days(day.toLocalDate());
        }
        throw wrongClass(object);
    }

    private long stored(Object object) {
        if (type() == AtomicType.TIMESTAMP) {
            Instant instant = instantOf(object);
            return micros(instant.getEpochSecond(), instant.getNano(), object);
        }
        if (type() == AtomicType.TIMESTAMP_NTZ && object instanceof LocalDateTime wall) {
            return micros(wall.toEpochSecond(ZoneOffset.UTC), wall.get(ChronoField.NANO_OF_SECOND), object);
        }
        if (type() instanceof DayTimeIntervalType && object instanceof Duration length) {
            Duration kept = truncates ? length.truncatedTo(ChronoUnit.MICROS) : length;
            return micros(kept.getSeconds(), kept.getNano(), object);
        }
        if (type() instanceof YearMonthIntervalType && object instanceof Period period) {
            if (!period.equals(period.withDays(0))) {
                throw misfit("22008", "holds " + period + ", whose days a year-month interval cannot hold");
            }
            return Math.toIntExact(period.toTotalMonths());
        }
        throw wrongClass(object);
    }

    private Instant instantOf(Object object) {
        if (object instanceof Instant instant) {
            return instant;
        } else if (object instanceof Timestamp time) {
            return time.toInstant();
        } else if (object instanceof OffsetDateTime time) {
            return time.toInstant();
        } else if (object instanceof ZonedDateTime time) {
            return time.toInstant();
        }
        throw wrongClass(object);
    }

    private long micros(long seconds, int nanos, Object object) {
        if (nanos % NANOS_PER_MICRO != 0 && !truncates) {
            throw misfit(
                    "22008",
                    "holds " + object + ", which is finer than a microsecond: mark the field @TruncateToMicros, or"
                            + " call truncatedTo(ChronoUnit.MICROS) on the value");
        }
        // Borrowing a second keeps the product in range for the least value.
        long borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, Times.MICROS_PER_SECOND),
                nanos / NANOS_PER_MICRO - borrowed * Times.MICROS_PER_SECOND);
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        if (type() instanceof DayTimeIntervalType) {
            return source instanceof DayTimeIntervalType ? value -> Duration.of(value.low, ChronoUnit.MICROS) : null;
        }
        if (type() instanceof YearMonthIntervalType) {
            return source instanceof YearMonthIntervalType
                    ? value -> Period.ofMonths((int) value.low).normalized()
                    : null;
        }
        if (type() == AtomicType.DATE) {
            Reader days = javaClass() == Date.class
                    ? value -> Date.valueOf(LocalDate.ofEpochDay(value.low))
                    : value -> LocalDate.ofEpochDay(value.low);
            return source == AtomicType.DATE ? days : null;
        }
        if (source == AtomicType.TIMESTAMP) {
            return value -> fromInstant(Instant.EPOCH.plus(value.low, ChronoUnit.MICROS), zone);
        }
        if (source == AtomicType.TIMESTAMP_NTZ || source == AtomicType.DATE) {
            ChronoUnit unit = source == AtomicType.DATE ? ChronoUnit.DAYS : ChronoUnit.MICROS;
            return value -> {
                LocalDateTime wall = LocalDate.EPOCH.atStartOfDay().plus(value.low, unit);
                return javaClass() == LocalDateTime.class
                        ? wall
                        : fromInstant(wall.atZone(zone).toInstant(), zone);
            };
        }
        return null;
    }

    private Object fromInstant(Instant instant, ZoneId zone) {
        if (javaClass() == Instant.class) {
            return instant;
        } else if (javaClass() == Timestamp.class) {
            return Timestamp.from(instant);
        } else if (javaClass() == LocalDateTime.class) {
            return LocalDateTime.ofInstant(instant, zone);
        }
        return javaClass() == ZonedDateTime.class ? instant.atZone(zone) : OffsetDateTime.ofInstant(instant, zone);
    }
}

package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.datetime.JdbcTimes;
import dev.sinter.numeric.Numerals;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.TimeZone;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the Java value of a column into the class that a getter asks for. Only a float or a double is rounded. */
final class Conversions {
    private Conversions() {}

    /**
     * A value as a {@link Date}, {@link Time} or {@link Timestamp}. These show their fields in a calendar's zone, or else
     * the JVM's, so the session's has no part in it.
     */
    static <T> T inZone(Object value, Class<T> target, TimeZone zone) throws SQLException {
        Object converted;
        try {
            converted = shownIn(zone, value instanceof String text ? parsedTime(text, target) : value, target);
        } catch (DateTimeException e) {
            throw unreadable(value, target);
        } catch (SinterException e) {
            throw JdbcErrors.of("22003", e.reason());
        }
        return target.cast(required(converted, value, target));
    }

    private static @Nullable Object shownIn(TimeZone zone, Object value, Class<?> target) {
        if (value instanceof Instant instant) {
            Timestamp time = JdbcTimes.timestamp(instant, zone);
            return target == Timestamp.class ? time : shownIn(zone, JdbcTimes.wallClock(time, zone), target);
        } else if (value instanceof LocalDateTime wall) {
            return target == Timestamp.class
                    ? JdbcTimes.timestamp(wall, zone)
                    : shownIn(zone, target == Date.class ? wall.toLocalDate() : wall.toLocalTime(), target);
        } else if (value instanceof LocalDate day && target != Time.class) {
            return target == Date.class ? JdbcTimes.date(day, zone) : JdbcTimes.startOf(day, zone);
        }
        return value instanceof LocalTime time && target == Time.class ? JdbcTimes.time(time, zone) : null;
    }

    @SuppressWarnings("unchecked") // The class of a primitive has the type argument of its box.
    static <T> T convert(Object value, Class<T> target, ZoneId zone) throws SQLException {
        if (target.isPrimitive()) {
            return convert(
                    value, (Class<T>) MethodType.methodType(target).wrap().returnType(), zone);
        }
        if (target.isInstance(value)) {
            return target.cast(value);
        } else if (target == Timestamp.class || target == Date.class || target == Time.class) {
            return inZone(value, target, TimeZone.getDefault());
        }
        Object converted;
        try {
            if (value instanceof String text) {
                converted = parsed(text, target, zone);
            } else if (value instanceof Number || value instanceof Boolean) {
                converted = numeric(value, target);
            } else {
                converted = temporal(value, target, zone);
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw unreadable(value, target);
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        } catch (ArithmeticException e) {
            throw JdbcErrors.of("22003", value + " does not fit " + target.getSimpleName() + " exactly");
        }
        return target.cast(required(converted, value, target));
    }

    private static SQLException unreadable(Object value, Class<?> target) {
        return JdbcErrors.of("22018", "Cannot read '" + value + "' as " + target.getSimpleName());
    }

    private static Object required(@Nullable Object converted, Object value, Class<?> target) throws SQLException {
        if (converted == null) {
            throw JdbcErrors.of(
                    "07006", "Cannot read a " + value.getClass().getSimpleName() + " as " + target.getName());
        }
        return converted;
    }

    private static @Nullable Object parsed(String text, Class<?> target, ZoneId zone) {
        if (target == UUID.class) {
            return UUID.fromString(text);
        } else if (target == byte[].class) {
            return text.getBytes(StandardCharsets.UTF_8);
        } else if (target == LocalTime.class || target == LocalDate.class || target == LocalDateTime.class) {
            Object time = parsedTime(text, target);
            return target.isInstance(time) ? time : temporal(time, target, zone);
        }
        return numeric(text, target);
    }

    private static Object parsedTime(String text, Class<?> target) {
        String iso = text.strip().replace(' ', 'T');
        if (iso.contains("T")) {
            return LocalDateTime.parse(iso);
        }
        return target == Time.class || target == LocalTime.class ? LocalTime.parse(iso) : LocalDate.parse(iso);
    }

    private static @Nullable Object numeric(Object value, Class<?> target) {
        if (target == BigInteger.class) {
            return exact(value).toBigIntegerExact();
        } else if (target == Long.class) {
            return exact(value).longValueExact();
        } else if (target == Integer.class) {
            return exact(value).intValueExact();
        } else if (target == Short.class) {
            return exact(value).shortValueExact();
        } else if (target == Byte.class) {
            return exact(value).byteValueExact();
        } else if (target == BigDecimal.class) {
            return written(value);
        } else if (target == Boolean.class) {
            return truth(value);
        } else if (target == Double.class || target == Float.class) {
            return nearest(value, target == Float.class);
        }
        return null;
    }

    /** A number beyond the type's range has no nearest one. */
    private static Object nearest(Object value, boolean single) {
        Number number = value instanceof Number given ? given : written(value);
        boolean infinite =
                (number instanceof Double || number instanceof Float) && Double.isInfinite(number.doubleValue());
        if (!infinite && Double.isInfinite(single ? number.floatValue() : number.doubleValue())) {
            throw new ArithmeticException();
        }
        return single ? (Object) number.floatValue() : (Object) number.doubleValue();
    }

    private static boolean truth(Object value) {
        if (value instanceof String text && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return Boolean.parseBoolean(text);
        }
        int number = exact(value).intValueExact();
        if (number != 0 && number != 1) {
            throw new ArithmeticException();
        }
        return number == 1;
    }

    private static BigDecimal exact(Object value) {
        return value instanceof Double || value instanceof Float
                ? new BigDecimal(((Number) value).doubleValue())
                : written(value);
    }

    /** The number as it prints. */
    private static BigDecimal written(Object value) {
        if (value instanceof BigDecimal decimal) {
            return Numerals.checkSize(decimal);
        }
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return Numerals.parseExactly(value.toString().strip());
    }

    private static @Nullable Object temporal(Object value, Class<?> target, ZoneId zone) {
        if (value instanceof LocalDate day) {
            return target == LocalDateTime.class ? day.atStartOfDay() : zoned(day.atStartOfDay(zone), target);
        }
        if (value instanceof LocalDateTime wall) {
            return part(wall, target);
        }
        if (value instanceof Instant instant) {
            Object whole = zoned(instant.atZone(zone), target);
            return whole != null ? whole : part(LocalDateTime.ofInstant(instant, zone), target);
        }
        return null;
    }

    /** The day or the time of day, which JDBC lets a getter take from a timestamp. */
    private static @Nullable Object part(LocalDateTime wall, Class<?> target) {
        if (target == LocalDate.class) {
            return wall.toLocalDate();
        }
        return target == LocalTime.class ? wall.toLocalTime() : null;
    }

    private static @Nullable Object zoned(ZonedDateTime time, Class<?> target) {
        if (target == Instant.class) {
            return time.toInstant();
        } else if (target == OffsetDateTime.class) {
            return time.toOffsetDateTime();
        } else if (target == LocalDateTime.class) {
            return time.toLocalDateTime();
        }
        return target == ZonedDateTime.class ? time : null;
    }
}

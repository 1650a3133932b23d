package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.encoding.JdbcTimes;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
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
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the Java value of a column into the class that a getter asks for. A conversion that loses digits fails. */
final class Conversions {
    private Conversions() {}

    /** As {@link #convert}, for a getter with a calendar: a day or a wall-clock time is taken to lie in its zone. */
    static <T> T inZone(Object value, Class<T> target, ZoneId zone) throws SQLException {
        ZonedDateTime time = value instanceof Instant instant
                ? instant.atZone(zone)
                : convert(value, LocalDateTime.class, zone).atZone(zone);
        if (target == Date.class) {
            LocalDate day = convert(time.toLocalDate(), Date.class, zone).toLocalDate();
            // java.sql.Date counts in the calendar of java.util, which is Julian before 1582.
            Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
            calendar.clear();
            calendar.set(day.getYear(), day.getMonthValue() - 1, day.getDayOfMonth());
            return target.cast(new Date(calendar.getTimeInMillis()));
        }
        return target.cast(
                target == Time.class ? timeOfDay(time.toLocalTime(), zone) : Timestamp.from(time.toInstant()));
    }

    @SuppressWarnings("unchecked") // The class of a primitive has the type argument of its box.
    static <T> T convert(Object value, Class<T> target, ZoneId zone) throws SQLException {
        if (target.isPrimitive()) {
            return convert(
                    value, (Class<T>) MethodType.methodType(target).wrap().returnType(), zone);
        }
        if (target.isInstance(value)) {
            return target.cast(value);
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
            throw JdbcErrors.of("22018", "Cannot read '" + value + "' as " + target.getSimpleName());
        } catch (ArithmeticException | SinterException e) {
            throw JdbcErrors.of("22003", value + " does not fit " + target.getSimpleName() + " exactly");
        }
        if (converted == null) {
            throw JdbcErrors.of(
                    "07006", "Cannot read a " + value.getClass().getSimpleName() + " as " + target.getName());
        }
        return target.cast(converted);
    }

    private static @Nullable Object parsed(String text, Class<?> target, ZoneId zone) {
        if (target == UUID.class) {
            return UUID.fromString(text);
        } else if (target == byte[].class) {
            return text.getBytes(StandardCharsets.UTF_8);
        } else if (target == Time.class || target == LocalTime.class) {
            LocalTime time = LocalTime.parse(text.strip());
            return target == Time.class ? timeOfDay(time, ZoneId.systemDefault()) : time;
        } else if (List.of(Date.class, Timestamp.class, LocalDate.class, LocalDateTime.class)
                .contains(target)) {
            String iso = text.strip().replace(' ', 'T');
            LocalDateTime wall = iso.contains("T")
                    ? LocalDateTime.parse(iso)
                    : LocalDate.parse(iso).atStartOfDay();
            return target == LocalDateTime.class ? wall : temporal(wall, target, zone);
        }
        return numeric(text, target);
    }

    private static Time timeOfDay(LocalTime time, ZoneId zone) {
        return new Time(LocalDate.EPOCH.atTime(time).atZone(zone).toInstant().toEpochMilli());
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
        } else if (target == Double.class) {
            return value instanceof Float single
                    ? single.doubleValue()
                    : keepingDigits(value, written(value).doubleValue());
        } else if (target == Float.class) {
            if (value instanceof Double real && Double.compare(real.floatValue(), real) == 0) {
                return real.floatValue();
            }
            return (float) keepingDigits(value, written(value).floatValue());
        }
        return null;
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

    /** 0.1 has no exact double, but the nearest one still tells every digit that was written. */
    private static double keepingDigits(Object value, double nearest) {
        BigDecimal wanted = written(value).stripTrailingZeros();
        if (Double.isInfinite(nearest)
                || new BigDecimal(nearest)
                                .round(new MathContext(wanted.precision()))
                                .compareTo(wanted)
                        != 0) {
            throw new ArithmeticException();
        }
        return nearest;
    }

    private static BigDecimal exact(Object value) {
        return value instanceof Double || value instanceof Float
                ? new BigDecimal(((Number) value).doubleValue())
                : written(value);
    }

    /** The number as it prints. */
    private static BigDecimal written(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return new BigDecimal(value.toString().strip());
    }

    private static @Nullable Object temporal(Object value, Class<?> target, ZoneId zone) {
        if (value instanceof LocalDate day) {
            if (target == Date.class) {
                return JdbcTimes.date(day);
            }
            return target == LocalDateTime.class ? day.atStartOfDay() : zoned(day.atStartOfDay(zone), target);
        }
        if (value instanceof LocalDateTime wall && target == Timestamp.class) {
            return JdbcTimes.timestamp(wall);
        }
        if (value instanceof LocalDateTime wall) {
            return part(wall, target, zone);
        }
        if (value instanceof Instant instant) {
            Object whole = zoned(instant.atZone(zone), target);
            return whole != null ? whole : part(LocalDateTime.ofInstant(instant, zone), target, zone);
        }
        return null;
    }

    /** The day or the time of day, which JDBC lets a getter take from a timestamp. */
    private static @Nullable Object part(LocalDateTime wall, Class<?> target, ZoneId zone) {
        if (target == Date.class) {
            return temporal(wall.toLocalDate(), target, zone);
        } else if (target == Time.class) {
            return timeOfDay(wall.toLocalTime(), ZoneId.systemDefault());
        } else if (target == LocalDate.class) {
            return wall.toLocalDate();
        }
        return target == LocalTime.class ? wall.toLocalTime() : null;
    }

    private static @Nullable Object zoned(ZonedDateTime time, Class<?> target) {
        if (target == Timestamp.class) {
            return Timestamp.from(time.toInstant());
        } else if (target == Instant.class) {
            return time.toInstant();
        } else if (target == OffsetDateTime.class) {
            return time.toOffsetDateTime();
        } else if (target == LocalDateTime.class) {
            return time.toLocalDateTime();
        }
        return target == ZonedDateTime.class ? time : null;
    }
}

package dev.sinter.jdbc;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** Turns the Java value of a column into the class that a getter asks for. A conversion that loses digits fails. */
final class Conversions {
    private Conversions() {}

    static <T> T convert(Object value, Class<T> target, ZoneId zone) throws SQLException {
        if (target.isInstance(value)) {
            return target.cast(value);
        }
        Object converted;
        try {
            converted = value instanceof Number || value instanceof Boolean || value instanceof String
                    ? numeric(value, target)
                    : temporal(value, target, zone);
        } catch (NumberFormatException e) {
            throw JdbcErrors.of("22018", "Cannot read '" + value + "' as " + target.getSimpleName());
        } catch (ArithmeticException e) {
            throw JdbcErrors.of("22003", value + " does not fit " + target.getSimpleName() + " exactly");
        }
        if (converted == null) {
            throw JdbcErrors.of(
                    "07006", "Cannot read a " + value.getClass().getSimpleName() + " as " + target.getName());
        }
        return target.cast(converted);
    }

    private static @Nullable Object numeric(Object value, Class<?> target) {
        if (target == Long.class) {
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
                // java.sql.Date has no year 0 and lacks ten days of 1582; it would slide to another day.
                Date date = Date.valueOf(day);
                if (!date.toLocalDate().equals(day) || day.getYear() < 1) {
                    throw new ArithmeticException();
                }
                return date;
            }
            return target == LocalDateTime.class ? day.atStartOfDay() : zoned(day.atStartOfDay(zone), target);
        }
        if (value instanceof LocalDateTime wall && target == Timestamp.class) {
            // The JVM's zone or java.sql's calendar may lack this time, which would then slide to another.
            Timestamp time = Timestamp.valueOf(wall);
            if (!time.toLocalDateTime().equals(wall)) {
                throw new ArithmeticException();
            }
            return time;
        }
        return value instanceof Instant instant ? zoned(instant.atZone(zone), target) : null;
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

package dev.sinter;

import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A Java object as a value of a given type that has no parts. Nothing is rounded, cut or parsed. */
final class ExactValues {
    private ExactValues() {}

    static Value of(Object value, DataType type, Value out) {
        Value result;
        try {
            result = value instanceof Number number ? number(number, type, out) : other(value, type, out);
        } catch (ArithmeticException e) {
            throw new SinterException(
                    type.isNumeric() ? "22003" : "22008", value + " does not fit the type " + type + " exactly", e);
        }
        if (result == null) {
            throw new SinterException(
                    "42K09",
                    "the type " + type + " cannot hold a " + value.getClass().getTypeName());
        }
        return result;
    }

    private static @Nullable Value number(Number number, DataType type, Value out) {
        boolean integer = number instanceof Integer
                || number instanceof Long
                || number instanceof Short
                || number instanceof Byte;
        if (type.isIntegral() && integer) {
            long value = number.longValue();
            long kept = type == AtomicType.BYTE
                    ? (byte) value
                    : type == AtomicType.SHORT ? (short) value : type == AtomicType.INT ? (int) value : value;
            requireExact(kept == value);
            return out.setLong(value);
        }
        if (type.isFloating() && (integer || number instanceof Double || number instanceof Float)) {
            double kept = type == AtomicType.FLOAT ? (double) number.floatValue() : number.doubleValue();
            requireExact(
                    integer
                            ? kept < 0x1p63 && (long) kept == number.longValue()
                            : Double.compare(kept, number.doubleValue()) == 0);
            return out.setDouble(kept);
        }
        if (type instanceof DecimalType decimal) {
            if (number instanceof BigDecimal exact) {
                return decimal(exact, decimal, out);
            } else if (number instanceof BigInteger whole) {
                return decimal(new BigDecimal(whole), decimal, out);
            } else if (integer) {
                return decimal(BigDecimal.valueOf(number.longValue()), decimal, out);
            }
        }
        return null;
    }

    private static Value decimal(BigDecimal value, DecimalType type, Value out) {
        // Checked before rescaling, which would write out a huge exponent.
        long magnitude = (long) value.precision() - value.scale();
        requireExact(
                value.signum() == 0 || (magnitude <= type.precision() - type.scale() && magnitude > -type.scale()));
        return out.setUnscaled(
                value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue());
    }

    private static @Nullable Value other(Object value, DataType type, Value out) {
        if (type == AtomicType.STRING && (value instanceof String || value instanceof Character)) {
            return out.setString(wellFormed(value.toString()));
        } else if (type == AtomicType.BOOLEAN && value instanceof Boolean truth) {
            return out.setBoolean(truth);
        } else if (type == AtomicType.BINARY && value instanceof byte[] bytes) {
            return out.setBytes(bytes, 0, bytes.length);
        } else if (type == AtomicType.DATE && value instanceof LocalDate day) {
            long days = day.toEpochDay();
            requireExact(days == (int) days);
            return out.setLong(days);
        } else if (type == AtomicType.DATE && value instanceof java.sql.Date day) {
            return other(day.toLocalDate(), type, out);
        } else if (type == AtomicType.TIMESTAMP && value instanceof Instant time) {
            return out.setLong(JavaLiterals.micros(time.getEpochSecond(), time.getNano(), value));
        } else if (type == AtomicType.TIMESTAMP_NTZ && value instanceof LocalDateTime wall) {
            long seconds = wall.toEpochSecond(ZoneOffset.UTC);
            return out.setLong(JavaLiterals.micros(seconds, wall.get(ChronoField.NANO_OF_SECOND), value));
        } else if (value instanceof java.sql.Timestamp time
                && (type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ)) {
            return other(type == AtomicType.TIMESTAMP ? time.toInstant() : time.toLocalDateTime(), type, out);
        } else if (type instanceof DayTimeIntervalType interval && value instanceof Duration) {
            long micros = ((Literal) JavaLiterals.of(value)).value().low;
            requireExact(micros % microsPer(interval.end()) == 0);
            return out.setLong(micros);
        } else if (type instanceof YearMonthIntervalType interval && value instanceof Period) {
            long months = ((Literal) JavaLiterals.of(value)).value().low;
            requireExact(interval.end() == YearMonthIntervalType.Unit.MONTH || months % 12 == 0);
            return out.setLong(months);
        }
        return null;
    }

    private static long microsPer(DayTimeIntervalType.Unit unit) {
        return switch (unit) {
            case DAY -> TimeUnit.DAYS.toMicros(1);
            case HOUR -> TimeUnit.HOURS.toMicros(1);
            case MINUTE -> TimeUnit.MINUTES.toMicros(1);
            case SECOND -> 1;
        };
    }

    /** UTF-8 has no form for half of a surrogate pair, and Java would write a question mark. */
    private static String wellFormed(String text) {
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new SinterException("22021", "the text has half of a surrogate pair at index " + i);
            }
            i += Character.charCount(point);
        }
        return text;
    }

    private static void requireExact(boolean exact) {
        if (!exact) {
            throw new ArithmeticException();
        }
    }
}

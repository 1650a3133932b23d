package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.Value;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Java objects as constants. One that its SQL type cannot hold exactly is an error. */
final class JavaLiterals {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private JavaLiterals() {}

    static Expression of(@Nullable Object value) {
        if (value == null) {
            return Literal.nullOf(AtomicType.NULL);
        } else if (value instanceof Column column) {
            return column.operand();
        } else if (value instanceof Boolean truth) {
            return Literal.of(truth.booleanValue());
        } else if (value instanceof Number number) {
            return number(number);
        } else if (value instanceof String || value instanceof Character) {
            return Literal.of(value.toString());
        } else if (value instanceof byte[] bytes) {
            return new Literal(new Value().setBytes(bytes, 0, bytes.length), AtomicType.BINARY);
        } else if (value instanceof List<?> list) {
            return new UnresolvedFunction("array", all(list));
        } else if (value.getClass().isArray()) {
            return of(elements(value));
        } else if (value instanceof Row row) {
            return struct(row);
        } else if (value instanceof Map<?, ?> map) {
            List<Expression> parts = new ArrayList<>();
            map.forEach((key, item) -> parts.addAll(List.of(of(key), of(item))));
            return new UnresolvedFunction("map", parts);
        }
        try {
            return temporal(value);
        } catch (ArithmeticException e) {
            throw new SinterException("22008", value + " is out of the range of its SQL type", e);
        }
    }

    static List<Expression> all(Collection<?> values) {
        List<Expression> literals = new ArrayList<>(values.size());
        for (Object value : values) {
            literals.add(of(value));
        }
        return literals;
    }

    /** The elements of an array of objects or primitives. */
    static List<@Nullable Object> elements(Object array) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            elements.add(Array.get(array, i));
        }
        return elements;
    }

    private static Expression struct(Row row) {
        List<Expression> parts = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            parts.addAll(List.of(Literal.of(row.nameOf(i)), of(row.get(i))));
        }
        Expression struct = new UnresolvedFunction("named_struct", parts);
        return row.hasSchema() ? new UnresolvedCast(struct, row.schema().asNullable()) : struct;
    }

    private static Literal number(Number number) {
        if (number instanceof Byte) {
            return Literal.of(number.longValue(), AtomicType.BYTE);
        } else if (number instanceof Short) {
            return Literal.of(number.longValue(), AtomicType.SHORT);
        } else if (number instanceof Integer) {
            return Literal.of(number.intValue());
        } else if (number instanceof Long) {
            return Literal.of(number.longValue());
        } else if (number instanceof Float) {
            return new Literal(new Value().setDouble(number.doubleValue()), AtomicType.FLOAT);
        } else if (number instanceof Double) {
            return Literal.of(number.doubleValue());
        } else if (number instanceof BigDecimal decimal) {
            return Literal.of(decimal);
        } else if (number instanceof BigInteger integer) {
            return Literal.of(new BigDecimal(integer));
        }
        throw unsupported(number);
    }

    private static Literal temporal(Object value) {
        if (value instanceof LocalDate day) {
            return stored(day.toEpochDay(), AtomicType.DATE);
        } else if (value instanceof java.sql.Date day) {
            return temporal(day.toLocalDate());
        } else if (value instanceof Instant instant) {
            return Literal.of(micros(instant.getEpochSecond(), instant.getNano(), value), AtomicType.TIMESTAMP);
        } else if (value instanceof LocalDateTime wall) {
            long seconds = wall.toEpochSecond(ZoneOffset.UTC);
            return Literal.of(micros(seconds, wall.get(ChronoField.NANO_OF_SECOND), value), AtomicType.TIMESTAMP_NTZ);
        } else if (value instanceof java.sql.Timestamp time) {
            return temporal(time.toInstant());
        } else if (value instanceof Duration length) {
            Duration whole = Duration.ofSeconds(length.toSeconds());
            return Literal.of(
                    micros(whole.toSeconds(), length.minus(whole).toNanos(), value), DayTimeIntervalType.DAY_TO_SECOND);
        } else if (value instanceof Period period) {
            if (!period.equals(period.withDays(0))) {
                throw new SinterException("22008", period + " has days, which a year-month interval cannot hold");
            }
            return stored(period.toTotalMonths(), YearMonthIntervalType.YEAR_TO_MONTH);
        }
        throw unsupported(value);
    }

    private static Literal stored(long value, DataType type) {
        if (value != (int) value) {
            throw new ArithmeticException();
        }
        return Literal.of(value, type);
    }

    static long micros(long seconds, long nanos, Object value) {
        if (nanos % 1000 != 0) {
            throw new SinterException(
                    "22008", value + " is finer than a microsecond: use truncatedTo(ChronoUnit.MICROS) first");
        }
        // Borrowing a second keeps the product in range for the earliest instant.
        long borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, MICROS_PER_SECOND), nanos / 1000 - borrowed * MICROS_PER_SECOND);
    }

    private static SinterException unsupported(Object value) {
        return SinterException.unsupported(
                "a literal of class " + value.getClass().getName());
    }
}

package dev.sinter.vector;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The Java objects that stand for values which are neither nested nor calendar intervals. */
public final class JavaScalars {
    private JavaScalars() {}

    /** The atomic type of each class that {@link #of} gives, together with the other classes that a caller takes. */
    public static Map<Class<?>, DataType> typesAnd(Map<Class<?>, DataType> others) {
        Map<Class<?>, DataType> types = new HashMap<>(others);
        types.put(Boolean.class, AtomicType.BOOLEAN);
        types.put(Byte.class, AtomicType.BYTE);
        types.put(Short.class, AtomicType.SHORT);
        types.put(Integer.class, AtomicType.INT);
        types.put(Long.class, AtomicType.LONG);
        types.put(Float.class, AtomicType.FLOAT);
        types.put(Double.class, AtomicType.DOUBLE);
        types.put(String.class, AtomicType.STRING);
        types.put(byte[].class, AtomicType.BINARY);
        types.put(LocalDate.class, AtomicType.DATE);
        types.put(Instant.class, AtomicType.TIMESTAMP);
        types.put(LocalDateTime.class, AtomicType.TIMESTAMP_NTZ);
        return Map.copyOf(types);
    }

    /** A value that is not NULL, as an object that shares no memory with it. */
    public static Object of(Value value, DataType type) {
        if (type instanceof DecimalType decimal) {
            return value.decimal(decimal);
        }
        if (type instanceof DayTimeIntervalType) {
            return Duration.of(value.low, ChronoUnit.MICROS);
        }
        if (type instanceof YearMonthIntervalType) {
            return Period.ofMonths((int) value.low).normalized();
        }
        return switch ((AtomicType) type) {
            case BOOLEAN -> Boolean.valueOf(value.low != 0);
            case BYTE -> Byte.valueOf((byte) value.low);
            case SHORT -> Short.valueOf((short) value.low);
            case INT -> Integer.valueOf((int) value.low);
            case LONG -> Long.valueOf(value.low);
            case FLOAT -> Float.valueOf((float) value.real);
            case DOUBLE -> Double.valueOf(value.real);
            case STRING -> value.string();
            case BINARY -> Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length);
            case DATE -> LocalDate.ofEpochDay(value.low);
            case TIMESTAMP -> Instant.EPOCH.plus(value.low, ChronoUnit.MICROS);
            case TIMESTAMP_NTZ -> LocalDate.EPOCH.atStartOfDay().plus(value.low, ChronoUnit.MICROS);
            case NULL, INTERVAL -> throw SinterException.internal("no scalar object stands for " + type);
        };
    }
}

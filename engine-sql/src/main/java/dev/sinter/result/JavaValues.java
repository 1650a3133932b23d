package dev.sinter.result;

import dev.sinter.text.ValueText;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.vector.JavaScalars;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The Java object that stands for a value of each SQL type. */
public final class JavaValues {
    private JavaValues() {}

    /** A value as an object that shares no memory with it, or null for NULL. A struct is the list of its fields. */
    public static @Nullable Object of(Value value, DataType type) {
        return of(value, type, (struct, fields) -> fields);
    }

    /** As {@link #of(Value, DataType)}, with a function that makes each struct's object from its fields. */
    public static @Nullable Object of(
            Value value, DataType type, BiFunction<StructType, List<@Nullable Object>, Object> structs) {
        if (value.isNull) {
            return null;
        }
        if (type == AtomicType.INTERVAL) {
            return ValueText.of(value, type, ZoneOffset.UTC);
        }
        if (type.layout() != Layout.NESTED) {
            return type == AtomicType.NULL ? null : JavaScalars.of(value, type);
        }
        List<DataType> types = type.children();
        List<@Nullable Object> parts = new ArrayList<>();
        for (Value part : ((NestedVector) value.vector).parts(value.position)) {
            parts.add(of(part, types.get(parts.size() % types.size()), structs));
        }
        if (type instanceof MapType) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (int i = 0; i < parts.size(); i += 2) {
                entries.put(parts.get(i), parts.get(i + 1));
            }
            return Collections.unmodifiableMap(entries);
        }
        List<@Nullable Object> list = Collections.unmodifiableList(parts);
        return type instanceof StructType struct ? structs.apply(struct, list) : list;
    }

    /** The class of the objects that {@link #of} gives for a type. */
    public static Class<?> classOf(DataType type) {
        if (type instanceof AtomicType atomic) {
            return switch (atomic) {
                case NULL -> Object.class;
                case BOOLEAN -> Boolean.class;
                case BYTE -> Byte.class;
                case SHORT -> Short.class;
                case INT -> Integer.class;
                case LONG -> Long.class;
                case FLOAT -> Float.class;
                case DOUBLE -> Double.class;
                case STRING, INTERVAL -> String.class;
                case BINARY -> byte[].class;
                case DATE -> LocalDate.class;
                case TIMESTAMP -> Instant.class;
                case TIMESTAMP_NTZ -> LocalDateTime.class;
            };
        }
        if (type instanceof DecimalType) {
            return BigDecimal.class;
        }
        if (type instanceof DayTimeIntervalType) {
            return Duration.class;
        }
        return type instanceof YearMonthIntervalType ? Period.class : type instanceof MapType ? Map.class : List.class;
    }
}

package dev.sinter.result;

import dev.sinter.datetime.JdbcTimes;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.ops.JavaScalars;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.time.Instant;
import java.time.LocalDate;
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
        return of(value, type, (struct, fields) -> fields, true);
    }

    /** As {@link #of(Value, DataType)}, with a function that makes each struct's object from its fields. Without
     * {@code javaTime}, dates and timestamps are of the classes of {@code java.sql}. */
    public static @Nullable Object of(
            Value value,
            DataType type,
            BiFunction<StructType, List<@Nullable Object>, Object> structs,
            boolean javaTime) {
        if (value.isNull) {
            return null;
        }
        if (type.layout() != Layout.NESTED) {
            Object scalar = type == AtomicType.NULL ? null : JavaScalars.of(value, type);
            return javaTime
                    ? scalar
                    : scalar instanceof LocalDate day
                            ? JdbcTimes.date(day)
                            : scalar instanceof Instant instant ? JdbcTimes.timestamp(instant) : scalar;
        }
        List<DataType> types = type.children();
        List<@Nullable Object> parts = new ArrayList<>();
        for (Value part : ((NestedVector) value.vector).parts(value.position)) {
            parts.add(of(part, types.get(parts.size() % types.size()), structs, javaTime));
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
        return TypeOps.of(type).javaClass(type);
    }

    /** As {@link #classOf(DataType)}, where dates and timestamps may be of the classes of {@code java.sql}. */
    public static Class<?> classOf(DataType type, boolean javaTime) {
        if (!javaTime && type == AtomicType.DATE) {
            return java.sql.Date.class;
        }
        return !javaTime && type == AtomicType.TIMESTAMP ? java.sql.Timestamp.class : classOf(type);
    }
}

package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import dev.sinter.types.TypeKind;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one kind of type does with its values, none of which is NULL here. Each method takes the type, which has the
 * parameters. Order, equality and hashes need no code, since they follow from the type's {@link Layout}: so a type
 * stores equal values alike, and in their order.
 */
public interface TypeOps {
    static TypeOps of(DataType type) {
        return of(type.kind());
    }

    static TypeOps of(TypeKind kind) {
        return switch (kind) {
            case NULL -> NullTypeOps.INSTANCE;
            case BOOLEAN -> BooleanTypeOps.INSTANCE;
            case BYTE, SHORT, INT, LONG -> IntegerTypeOps.INSTANCE;
            case FLOAT, DOUBLE -> FloatingTypeOps.INSTANCE;
            case DECIMAL -> DecimalTypeOps.INSTANCE;
            case STRING, BINARY -> BytesTypeOps.INSTANCE;
            case DATE -> DateTypeOps.INSTANCE;
            case TIME -> TimeTypeOps.INSTANCE;
            case TIMESTAMP, TIMESTAMP_NTZ -> TimestampTypeOps.INSTANCE;
            case CALENDAR_INTERVAL -> CalendarIntervalTypeOps.INSTANCE;
            case DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL -> IntervalTypeOps.INSTANCE;
            case VARIANT -> VariantTypeOps.INSTANCE;
            case ARRAY, MAP, STRUCT, OBJECT -> NestedTypeOps.INSTANCE;
        };
    }

    /** The type that a name in lower case stands for without parameters, or null. */
    static @Nullable DataType named(String name) {
        return switch (name) {
            case "void" -> AtomicType.NULL;
            case "boolean" -> AtomicType.BOOLEAN;
            case "tinyint", "byte" -> AtomicType.BYTE;
            case "smallint", "short" -> AtomicType.SHORT;
            case "int", "integer" -> AtomicType.INT;
            case "bigint", "long" -> AtomicType.LONG;
            case "float", "real" -> AtomicType.FLOAT;
            case "double" -> AtomicType.DOUBLE;
            case "decimal", "dec", "numeric" -> new DecimalType(10, 0);
            case "string" -> AtomicType.STRING;
            case "binary" -> AtomicType.BINARY;
            case "date" -> AtomicType.DATE;
            case "timestamp", "timestamp_ltz", "timestamp with local time zone" -> AtomicType.TIMESTAMP;
            case "timestamp_ntz", "timestamp without time zone" -> AtomicType.TIMESTAMP_NTZ;
            case "time", "time without time zone" -> TimeType.DEFAULT;
            case "variant" -> AtomicType.VARIANT;
            case "geometry", "geography" -> throw SinterException.unsupported("the type " + name);
            default -> null;
        };
    }

    /** The type whose name is followed by these numbers, as in {@code decimal(8,2)}. Null if they are too many. */
    default @Nullable DataType withParameters(DataType named, List<Integer> parameters) {
        return null;
    }

    /** The cast from a string. */
    ScalarMethod parser(DataType type, ZoneId zone);

    /** The cast to a string. */
    ScalarMethod formatter(DataType type, ZoneId zone);

    /** A value as {@code spark-sql} prints it. */
    String text(Value value, DataType type, ZoneId zone);

    /** SQL that is read back with exactly this value and type, in any time zone. */
    String literal(Value value, DataType type);

    /** A constant as it stands in a column's name or a plan. */
    default String label(Value value, DataType type) {
        return text(value, type, ZoneOffset.UTC);
    }

    /**
     * Reads the string that follows a type's name in a literal, such as {@code DATE '2024-02-29'}.
     *
     * @return the literal's type, or null if this type has no such literals
     */
    default @Nullable DataType parseLiteral(byte[] text, DataType named, ZoneId zone, Value out) {
        return null;
    }

    /** The class of the objects that stand for the type's values. */
    Class<?> javaClass(DataType type);

    /** A value as an object that shares no memory with it. */
    Object toJava(Value value, DataType type);

    /** The classes whose objects are values of these kinds, each with the type that a field of that class has. */
    Map<Class<?>, DataType> javaTypes();

    /** The narrowest type that holds an object, whose class has the type {@code usual}. */
    default DataType narrowestType(Object object, DataType usual) {
        return usual;
    }

    /**
     * Fills a holder from an object of {@code java.time} or {@code java.sql}, or says that its class does not suit the
     * type. Digits below the microsecond that the type lacks are dropped, since clocks give them. Any other loss is an
     * error. Numbers and text have writers of their own, which take them unboxed.
     */
    default boolean fromJava(Object object, DataType type, Value out) {
        return false;
    }
}

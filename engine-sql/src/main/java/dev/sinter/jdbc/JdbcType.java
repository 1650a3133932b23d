package dev.sinter.jdbc;

import dev.sinter.result.JavaValues;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import dev.sinter.types.TimeType;
import dev.sinter.types.TypeKind;
import dev.sinter.types.YearMonthIntervalType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How JDBC describes a SQL type.
 *
 * @param code the constant in {@link Types}
 * @param javaClass the class that {@code getObject} gives
 * @param displaySize the characters that a value can take
 */
record JdbcType(int code, Class<?> javaClass, int precision, int scale, int displaySize) {
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    /** As {@link #of(DataType)}, but a {@code char(n)} or {@code varchar(n)} column tells its length. */
    static JdbcType of(Field column) {
        TextLimit limit = column.limit();
        return limit == null || column.type() != AtomicType.STRING
                ? of(column.type())
                : new JdbcType(
                        limit.padded() ? Types.CHAR : Types.VARCHAR, String.class, limit.length(), 0, limit.length());
    }

    static JdbcType of(DataType type) {
        return switch (type.kind()) {
            case NULL -> new JdbcType(Types.NULL, Object.class, 0, 0, 4);
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0, 5);
            case BYTE -> new JdbcType(Types.TINYINT, Integer.class, 3, 0, 4);
            case SHORT -> new JdbcType(Types.SMALLINT, Integer.class, 5, 0, 6);
            case INT -> new JdbcType(Types.INTEGER, Integer.class, 10, 0, 11);
            case LONG -> new JdbcType(Types.BIGINT, Long.class, 19, 0, 20);
            case FLOAT -> new JdbcType(Types.REAL, Float.class, 7, 0, 15);
            case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 15, 0, 24);
            case DECIMAL -> {
                DecimalType decimal = (DecimalType) type;
                int precision = decimal.precision();
                yield new JdbcType(Types.DECIMAL, BigDecimal.class, precision, decimal.scale(), precision + 3);
            }
            case STRING -> new JdbcType(Types.VARCHAR, String.class, UNBOUNDED, 0, UNBOUNDED);
            case BINARY -> new JdbcType(Types.VARBINARY, byte[].class, UNBOUNDED, 0, UNBOUNDED);
            case DATE -> new JdbcType(Types.DATE, Date.class, 10, 0, 10);
            case TIME -> {
                int digits = ((TimeType) type).precision();
                int length = "hh:mm:ss".length() + (digits == 0 ? 0 : 1 + digits);
                yield new JdbcType(Types.TIME, Time.class, length, digits, length);
            }
            case TIMESTAMP, TIMESTAMP_NTZ -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 26, 6, 26);
            case CALENDAR_INTERVAL -> new JdbcType(Types.OTHER, String.class, 0, 0, UNBOUNDED);
            case VARIANT -> new JdbcType(Types.OTHER, JavaValues.classOf(type), 0, 0, UNBOUNDED);
            case ARRAY -> new JdbcType(Types.ARRAY, Array.class, 0, 0, UNBOUNDED);
            case STRUCT -> new JdbcType(Types.STRUCT, Struct.class, 0, 0, UNBOUNDED);
            case DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL, MAP, OBJECT ->
                new JdbcType(Types.JAVA_OBJECT, JavaValues.classOf(type), 0, 0, UNBOUNDED);
        };
    }

    /** A name that {@code getTypeInfo} lists, with the widest type that it can have. */
    record Listed(
            String name,
            DataType type,
            @Nullable String prefix,
            @Nullable String suffix,
            @Nullable String parameters) {
        private Listed(DataType type, @Nullable String prefix, @Nullable String suffix) {
            this(type.sql(), type, prefix, suffix, null);
        }
    }

    static List<Listed> listed(TypeKind kind) {
        return switch (kind) {
            case NULL -> List.of(new Listed(AtomicType.NULL, null, null));
            case BOOLEAN -> List.of(new Listed(AtomicType.BOOLEAN, null, null));
            case BYTE -> List.of(new Listed(AtomicType.BYTE, null, "Y"));
            case SHORT -> List.of(new Listed(AtomicType.SHORT, null, "S"));
            case INT -> List.of(new Listed(AtomicType.INT, null, null));
            case LONG -> List.of(new Listed(AtomicType.LONG, null, "L"));
            case FLOAT -> List.of(new Listed(AtomicType.FLOAT, null, "F"));
            case DOUBLE -> List.of(new Listed(AtomicType.DOUBLE, null, "D"));
            case DECIMAL ->
                List.of(new Listed(
                        "decimal",
                        new DecimalType(DecimalType.MAX_PRECISION, DecimalType.MAX_PRECISION),
                        null,
                        "BD",
                        "precision,scale"));
            case STRING ->
                List.of(
                        new Listed(AtomicType.STRING, "'", "'"),
                        new Listed("varchar", AtomicType.STRING, "'", "'", "length"),
                        new Listed("char", AtomicType.STRING, "'", "'", "length"));
            case BINARY -> List.of(new Listed(AtomicType.BINARY, "X'", "'"));
            case DATE -> List.of(new Listed(AtomicType.DATE, "DATE '", "'"));
            case TIME -> List.of(new Listed("time", new TimeType(TimeType.MAX_PRECISION), "TIME '", "'", "precision"));
            case TIMESTAMP -> List.of(new Listed(AtomicType.TIMESTAMP, "TIMESTAMP '", "'"));
            case TIMESTAMP_NTZ -> List.of(new Listed(AtomicType.TIMESTAMP_NTZ, "TIMESTAMP_NTZ '", "'"));
            case DAY_TIME_INTERVAL ->
                List.of(new Listed(DayTimeIntervalType.DAY_TO_SECOND, "INTERVAL '", "' DAY TO SECOND"));
            case YEAR_MONTH_INTERVAL ->
                List.of(new Listed(YearMonthIntervalType.YEAR_TO_MONTH, "INTERVAL '", "' YEAR TO MONTH"));
            case VARIANT -> List.of(new Listed(AtomicType.VARIANT, "parse_json('", "')"));
            case ARRAY -> List.of(new Listed("array", new ArrayType(AtomicType.INT), "array(", ")", null));
            case MAP -> List.of(new Listed("map", new MapType(AtomicType.INT, AtomicType.INT), "map(", ")", null));
            case STRUCT -> List.of(new Listed("struct", StructType.of(), "struct(", ")", null));
            case CALENDAR_INTERVAL, OBJECT -> List.of();
        };
    }
}

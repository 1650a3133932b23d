package dev.sinter.jdbc;

import dev.sinter.result.JavaValues;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;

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
        if (type instanceof AtomicType atomic) {
            return switch (atomic) {
                case NULL -> new JdbcType(Types.NULL, Object.class, 0, 0, 4);
                case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0, 5);
                case BYTE -> new JdbcType(Types.TINYINT, Integer.class, 3, 0, 4);
                case SHORT -> new JdbcType(Types.SMALLINT, Integer.class, 5, 0, 6);
                case INT -> new JdbcType(Types.INTEGER, Integer.class, 10, 0, 11);
                case LONG -> new JdbcType(Types.BIGINT, Long.class, 19, 0, 20);
                case FLOAT -> new JdbcType(Types.REAL, Float.class, 7, 0, 15);
                case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 15, 0, 24);
                case STRING -> new JdbcType(Types.VARCHAR, String.class, UNBOUNDED, 0, UNBOUNDED);
                case BINARY -> new JdbcType(Types.VARBINARY, byte[].class, UNBOUNDED, 0, UNBOUNDED);
                case DATE -> new JdbcType(Types.DATE, Date.class, 10, 0, 10);
                case TIMESTAMP, TIMESTAMP_NTZ -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 26, 6, 26);
                case INTERVAL -> new JdbcType(Types.OTHER, String.class, 0, 0, UNBOUNDED);
            };
        }
        if (type instanceof DecimalType decimal) {
            int precision = decimal.precision();
            return new JdbcType(Types.DECIMAL, BigDecimal.class, precision, decimal.scale(), precision + 3);
        }
        if (type instanceof ArrayType) {
            return new JdbcType(Types.ARRAY, Array.class, 0, 0, UNBOUNDED);
        }
        if (type instanceof StructType) {
            return new JdbcType(Types.STRUCT, Struct.class, 0, 0, UNBOUNDED);
        }
        return new JdbcType(Types.JAVA_OBJECT, JavaValues.classOf(type), 0, 0, UNBOUNDED);
    }
}

package dev.sinter.load;

import dev.sinter.parser.SqlParser;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type that holds the values of another database's column.
 *
 * @param unbounded whether the column, or its elements, are numbers that no one decimal type holds all of
 */
record RemoteType(DataType type, boolean unbounded) {
    /** Spark's type for numbers of unknown size. */
    static final DecimalType ANY_DECIMAL = new DecimalType(DecimalType.MAX_PRECISION, 18);

    private static final DecimalType UNSIGNED_LONG = new DecimalType(20, 0);
    private static final Pattern SIZED = Pattern.compile("(?:decimal|numeric)\\((\\d{1,4}), ?(\\d{1,4})\\)");

    private RemoteType(DataType type) {
        this(type, false);
    }

    static RemoteType of(ResultSetMetaData columns, int index) throws SQLException {
        String declared = Objects.requireNonNullElse(columns.getColumnTypeName(index), "");
        if (columns.getClass().getName().startsWith("dev.sinter.jdbc.")) {
            return new RemoteType(SqlParser.type(declared));
        }
        String name = declared.toLowerCase(Locale.ROOT);
        DataType misreported = misreported(name);
        if (misreported != null) {
            return new RemoteType(misreported);
        }
        int code = columns.getColumnType(index);
        if (code == Types.NUMERIC || code == Types.DECIMAL) {
            return decimal(columns.getPrecision(index), columns.getScale(index));
        } else if (code == Types.ARRAY) {
            return named(name, columns.getPrecision(index), columns.getScale(index));
        } else if (code == Types.DOUBLE && name.equals("money")) {
            // PostgreSQL sends it as text in the server's locale.
            return new RemoteType(AtomicType.STRING);
        }
        return new RemoteType(
                switch (code) {
                    case Types.BOOLEAN -> AtomicType.BOOLEAN;
                    case Types.BIT -> bits(columns, index);
                    case Types.TINYINT -> columns.isSigned(index) ? AtomicType.BYTE : AtomicType.SHORT;
                    case Types.SMALLINT -> columns.isSigned(index) ? AtomicType.SHORT : AtomicType.INT;
                    case Types.INTEGER -> columns.isSigned(index) ? AtomicType.INT : AtomicType.LONG;
                    case Types.BIGINT -> columns.isSigned(index) ? AtomicType.LONG : UNSIGNED_LONG;
                    case Types.REAL, Types.FLOAT, Types.DOUBLE ->
                        Float.class.getName().equals(columns.getColumnClassName(index))
                                ? AtomicType.FLOAT
                                : AtomicType.DOUBLE;
                    case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> AtomicType.BINARY;
                    case Types.DATE -> AtomicType.DATE;
                    case Types.TIME -> time(columns.getScale(index));
                    case Types.TIMESTAMP -> AtomicType.TIMESTAMP_NTZ;
                    case Types.TIMESTAMP_WITH_TIMEZONE -> AtomicType.TIMESTAMP;
                    default -> AtomicType.STRING;
                });
    }

    /** What lets the values decide, if the type may not hold them all. */
    @Nullable
    DeferredColumn survey(RemoteValues values) {
        if (type instanceof TimeType time) {
            return new TimeSurvey(time);
        }
        return unbounded ? new DecimalSurvey(type, values) : null;
    }

    /** A type like {@code shape}, with another in the place of its innermost elements. */
    static DataType withElements(DataType shape, DataType elements) {
        return shape instanceof ArrayType array ? new ArrayType(withElements(array.element(), elements)) : elements;
    }

    /** The types for which drivers give a code that would lose values, or none. */
    private static @Nullable DataType misreported(String name) {
        return switch (name) {
            case "bool", "boolean" -> AtomicType.BOOLEAN;
            case "timestamptz", "timestamp with time zone", "datetimeoffset" -> AtomicType.TIMESTAMP;
            case "utinyint", "year" -> AtomicType.SHORT;
            case "usmallint" -> AtomicType.INT;
            case "uinteger", "oid" -> AtomicType.LONG;
            case "ubigint" -> UNSIGNED_LONG;
            case "hugeint", "uhugeint" -> new DecimalType(DecimalType.MAX_PRECISION, 0);
            case "uuid", "timetz", "time with time zone" -> AtomicType.STRING;
            case "time_ns" -> new TimeType(TimeType.MAX_PRECISION);
            default -> null;
        };
    }

    /** Drivers that do not tell the digits say 0, so a time has at least microseconds. */
    private static DataType time(int digits) {
        return new TimeType(Math.max(TimeType.DEFAULT.precision(), Math.min(digits, TimeType.MAX_PRECISION)));
    }

    private static DataType bits(ResultSetMetaData columns, int index) throws SQLException {
        if (columns.getPrecision(index) == 1) {
            return AtomicType.BOOLEAN;
        }
        String javaClass = columns.getColumnClassName(index);
        return "[B".equals(javaClass) || "byte[]".equals(javaClass) ? AtomicType.BINARY : AtomicType.STRING;
    }

    static RemoteType decimal(int precision, int scale) {
        return precision >= 1 && precision <= DecimalType.MAX_PRECISION && scale >= 0 && scale <= precision
                ? new RemoteType(new DecimalType(precision, scale))
                : new RemoteType(ANY_DECIMAL, true);
    }

    /** JDBC tells the type of an array's elements only by name: {@code _int4}, {@code INT[]} or {@code INT ARRAY}. */
    private static RemoteType named(String name, int precision, int scale) {
        String element = name.replaceFirst("\\[\\d*]$| array$", "");
        element = element.equals(name) ? name.replaceFirst("^_|(?<=\\.\")_", "") : element;
        if (!element.equals(name)) {
            RemoteType inner = named(element, precision, scale);
            return new RemoteType(new ArrayType(inner.type), inner.unbounded);
        }
        Matcher sized = SIZED.matcher(name);
        if (sized.matches()) {
            return decimal(Integer.parseInt(sized.group(1)), Integer.parseInt(sized.group(2)));
        } else if (name.equals("numeric") || name.equals("decimal")) {
            return decimal(precision, scale);
        }
        return new RemoteType(
                switch (name) {
                    case "tinyint" -> AtomicType.BYTE;
                    case "int2", "smallint" -> AtomicType.SHORT;
                    case "int4", "int", "integer" -> AtomicType.INT;
                    case "int8", "bigint" -> AtomicType.LONG;
                    case "float4", "real", "float" -> AtomicType.FLOAT;
                    case "float8", "double", "double precision" -> AtomicType.DOUBLE;
                    case "bytea", "blob" -> AtomicType.BINARY;
                    case "date" -> AtomicType.DATE;
                    case "time" -> TimeType.DEFAULT;
                    case "timestamp" -> AtomicType.TIMESTAMP_NTZ;
                    default -> Objects.requireNonNullElse(misreported(name), AtomicType.STRING);
                });
    }
}

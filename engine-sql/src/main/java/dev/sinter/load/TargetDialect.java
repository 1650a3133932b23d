package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.datetime.JdbcTimes;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a database that is written to names types and takes values. */
enum TargetDialect {
    POSTGRESQL("TEXT", "BYTEA", "TIMESTAMP WITH TIME ZONE", "TIMESTAMP"),
    DUCKDB("TEXT", "BLOB", "TIMESTAMP WITH TIME ZONE", "TIMESTAMP"),
    SQLITE("TEXT", "BLOB", "TIMESTAMP", "TIMESTAMP"),
    MYSQL("LONGTEXT", "LONGBLOB", "TIMESTAMP(6) NULL", "DATETIME(6)"),
    SINTER("STRING", "BINARY", "TIMESTAMP", "TIMESTAMP_NTZ"),
    /** The types of standard SQL. */
    OTHER("CLOB", "BLOB", "TIMESTAMP", "TIMESTAMP");

    /** SQLite stores a number with a fraction as a double, which holds so many digits. */
    private static final int SQLITE_DIGITS = 15;

    private final String text;
    private final String bytes;
    private final String instant;
    private final String wallClock;

    TargetDialect(String text, String bytes, String instant, String wallClock) {
        this.text = text;
        this.bytes = bytes;
        this.instant = instant;
        this.wallClock = wallClock;
    }

    static TargetDialect of(Connection connection) throws SQLException {
        String product = connection
                .getMetaData()
                .getDatabaseProductName()
                .toUpperCase(Locale.ROOT)
                .replace("MARIADB", "MYSQL");
        return Stream.of(values())
                .filter(each -> product.startsWith(each.name()))
                .findFirst()
                .orElse(OTHER);
    }

    /** The type of a new column that holds every value of a field's, or null if there is none. */
    @Nullable
    String typeName(DataType type) {
        if (type instanceof ArrayType array) {
            String element = array.element() instanceof ArrayType ? null : typeName(array.element());
            return element != null && (this == POSTGRESQL || this == DUCKDB) ? element + "[]" : null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case BYTE, SHORT -> "SMALLINT";
            case INT -> "INTEGER";
            case LONG -> "BIGINT";
            case FLOAT -> this == MYSQL || this == SINTER ? "FLOAT" : "REAL";
            case DOUBLE -> this == SINTER ? "DOUBLE" : "DOUBLE PRECISION";
            case DECIMAL -> this == SQLITE && ((DecimalType) type).precision() > SQLITE_DIGITS ? text : type.ddl();
            case STRING -> text;
            case BINARY -> bytes;
            case DATE -> "DATE";
            case TIME -> timeName((TimeType) type);
            case TIMESTAMP -> instant;
            case TIMESTAMP_NTZ -> wallClock;
            default -> null;
        };
    }

    private @Nullable String timeName(TimeType type) {
        if (this == SQLITE || this == DUCKDB) {
            return this == SQLITE || type.precision() <= TimeType.DEFAULT.precision() ? "TIME" : null;
        }
        return this == SINTER || type.precision() <= TimeType.DEFAULT.precision() ? type.ddl() : null;
    }

    /** Sets a parameter to a value as {@link JavaValues} gives it. */
    void bind(PreparedStatement statement, int index, @Nullable Object value, DataType type) throws SQLException {
        if (value == null) {
            statement.setNull(index, this == OTHER ? nullType(type) : Types.NULL);
        } else if (value instanceof List<?> elements && type instanceof ArrayType array) {
            String name = Objects.requireNonNull(typeName(array.element()))
                    .toLowerCase(Locale.ROOT)
                    .replace("timestamp with time zone", "timestamptz");
            Object[] values = elements.stream().map(this::converted).toArray();
            statement.setArray(
                    index,
                    statement
                            .getConnection()
                            .createArrayOf(
                                    this == POSTGRESQL
                                            ? name.replaceAll("\\(.*", "")
                                                    .replace("double precision", "float8")
                                                    .replace("real", "float4")
                                            : name,
                                    array.element() == AtomicType.BINARY
                                            ? Arrays.copyOf(values, values.length, byte[][].class)
                                            : values));
        } else {
            statement.setObject(index, converted(value));
        }
    }

    private @Nullable Object converted(@Nullable Object value) {
        if (value instanceof Instant time) {
            return switch (this) {
                case POSTGRESQL, DUCKDB -> time.atOffset(ZoneOffset.UTC);
                // The connection is set to UTC for the write.
                case MYSQL -> LocalDateTime.ofInstant(time, ZoneOffset.UTC);
                case SQLITE, SINTER -> time;
                case OTHER -> JdbcTimes.timestamp(time);
            };
        } else if (this == SQLITE && value instanceof Number number && Double.isNaN(number.doubleValue())) {
            throw new SinterException("22003", "SQLite cannot store NaN, and would make it NULL");
        } else if (this == SQLITE && value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return value instanceof Byte small ? (Object) small.shortValue() : value;
    }

    private static int nullType(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.BOOLEAN;
            case STRING -> Types.VARCHAR;
            case BINARY -> Types.VARBINARY;
            case DATE -> Types.DATE;
            case TIME -> Types.TIME;
            case TIMESTAMP, TIMESTAMP_NTZ -> Types.TIMESTAMP;
            default -> Types.NUMERIC;
        };
    }
}

package dev.sinter.types;

import java.util.Locale;

/** The types that have no parameters. */
public enum AtomicType implements DataType {
    /** The type of a bare NULL. */
    NULL("void", TypeKind.NULL, Layout.BOOLEAN),
    BOOLEAN("boolean", TypeKind.BOOLEAN, Layout.BOOLEAN),
    BYTE("tinyint", TypeKind.BYTE, Layout.INT),
    SHORT("smallint", TypeKind.SHORT, Layout.INT),
    INT("int", TypeKind.INT, Layout.INT),
    LONG("bigint", TypeKind.LONG, Layout.LONG),
    FLOAT("float", TypeKind.FLOAT, Layout.FLOAT),
    DOUBLE("double", TypeKind.DOUBLE, Layout.DOUBLE),
    STRING("string", TypeKind.STRING, Layout.BYTES),
    BINARY("binary", TypeKind.BINARY, Layout.BYTES),
    /** Days since 1970-01-01. */
    DATE("date", TypeKind.DATE, Layout.INT),
    /** Microseconds since 1970-01-01T00:00Z, shown in the session's time zone. */
    TIMESTAMP("timestamp", TypeKind.TIMESTAMP, Layout.LONG),
    /** Microseconds since 1970-01-01T00:00 on a clock that belongs to no time zone. */
    TIMESTAMP_NTZ("timestamp_ntz", TypeKind.TIMESTAMP_NTZ, Layout.LONG),
    /** A calendar interval. The high half is {@code months << 32 | days & 0xFFFFFFFFL}, the low half microseconds. */
    INTERVAL("interval", TypeKind.CALENDAR_INTERVAL, Layout.WIDE),
    /** A value that carries its own types, as JSON does: its metadata and then its value, in Parquet's encoding. */
    VARIANT("variant", TypeKind.VARIANT, Layout.BYTES);

    private final String sql;
    private final TypeKind kind;
    private final Layout layout;

    AtomicType(String sql, TypeKind kind, Layout layout) {
        this.sql = sql;
        this.kind = kind;
        this.layout = layout;
    }

    @Override
    public TypeKind kind() {
        return kind;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public String sql() {
        return sql;
    }

    @Override
    public String toString() {
        return switch (this) {
            case INT -> "IntegerType";
            case TIMESTAMP_NTZ -> "TimestampNTZType";
            case INTERVAL -> "CalendarIntervalType";
            default -> name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT) + "Type";
        };
    }
}

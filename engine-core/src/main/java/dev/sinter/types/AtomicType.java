package dev.sinter.types;

/** The types that have no parameters. */
public enum AtomicType implements DataType {
    /** The type of a bare NULL. */
    NULL("void", Layout.BOOLEAN),
    BOOLEAN("boolean", Layout.BOOLEAN),
    BYTE("tinyint", Layout.INT),
    SHORT("smallint", Layout.INT),
    INT("int", Layout.INT),
    LONG("bigint", Layout.LONG),
    FLOAT("float", Layout.FLOAT),
    DOUBLE("double", Layout.DOUBLE),
    STRING("string", Layout.BYTES),
    BINARY("binary", Layout.BYTES),
    /** Days since 1970-01-01. */
    DATE("date", Layout.INT),
    /** Microseconds since 1970-01-01T00:00Z, shown in the session's time zone. */
    TIMESTAMP("timestamp", Layout.LONG),
    /** Microseconds since 1970-01-01T00:00 on a clock that belongs to no time zone. */
    TIMESTAMP_NTZ("timestamp_ntz", Layout.LONG),
    /** A calendar interval. The high half is {@code months << 32 | days & 0xFFFFFFFFL}, the low half microseconds. */
    INTERVAL("interval", Layout.WIDE);

    private final String sql;
    private final Layout layout;

    AtomicType(String sql, Layout layout) {
        this.sql = sql;
        this.layout = layout;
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
        return sql;
    }
}

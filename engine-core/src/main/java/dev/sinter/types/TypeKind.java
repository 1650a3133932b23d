package dev.sinter.types;

/**
 * A type without its parameters. Code that must handle every type switches on {@link DataType#kind()} in an expression
 * without {@code default}, so that the compiler lists each place that a new type needs.
 */
public enum TypeKind {
    NULL,
    BOOLEAN,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    CALENDAR_INTERVAL,
    DAY_TIME_INTERVAL,
    YEAR_MONTH_INTERVAL,
    VARIANT,
    ARRAY,
    MAP,
    STRUCT,
    OBJECT
}

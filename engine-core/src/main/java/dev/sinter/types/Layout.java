package dev.sinter.types;

/** The physical form of a value: its vector class, its fields in a holder, and the Java parameters that carry it. */
public enum Layout {
    /** One {@code boolean}. */
    BOOLEAN,
    /** One {@code int}: the three small integers, days since 1970, or months. */
    INT,
    /** One {@code long}: a bigint, microseconds, or the unscaled value of a decimal of up to 18 digits. */
    LONG,
    /** One {@code float}. */
    FLOAT,
    /** One {@code double}. */
    DOUBLE,
    /** {@code (long high, long low)}: the unscaled value of a longer decimal, in two's complement, or an interval. */
    WIDE,
    /** {@code (byte[] bytes, int offset, int length)}: UTF-8 text or binary. */
    BYTES,
    /** {@code (ColumnVector vector, int position)}: a value that has child vectors. */
    NESTED;

    /** Whether a value is one integer, which orders as the value does. */
    public boolean isInteger() {
        return this == BOOLEAN || this == INT || this == LONG;
    }
}

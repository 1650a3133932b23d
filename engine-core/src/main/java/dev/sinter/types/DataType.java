package dev.sinter.types;

/** A SQL type. Types compare by {@code equals}, and print as {@link #sql()}. */
public sealed interface DataType
        permits AtomicType, DecimalType, DayTimeIntervalType, YearMonthIntervalType, ArrayType {
    /** How values of this type are stored and passed. */
    Layout layout();

    /** Spark's text for this type, such as {@code decimal(15,2)} or {@code array<string>}. */
    String sql();

    /** Whether this is tinyint, smallint, int or bigint. */
    default boolean isIntegral() {
        return this == AtomicType.BYTE || this == AtomicType.SHORT || this == AtomicType.INT || this == AtomicType.LONG;
    }

    /** Whether this is float or double. */
    default boolean isFloating() {
        return this == AtomicType.FLOAT || this == AtomicType.DOUBLE;
    }

    /** Whether this is an integer, a floating-point number or a decimal. */
    default boolean isNumeric() {
        return isIntegral() || isFloating() || this instanceof DecimalType;
    }
}

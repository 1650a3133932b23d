package dev.sinter.types;

import java.io.Serializable;
import java.util.List;

/**
 * A SQL type. Types compare by {@code equals}. {@code toString} gives Spark's class names, such as {@code IntegerType},
 * so messages and plans use {@link #sql()}.
 */
public sealed interface DataType extends Serializable
        permits AtomicType,
                DecimalType,
                TimeType,
                DayTimeIntervalType,
                YearMonthIntervalType,
                ArrayType,
                MapType,
                StructType,
                ObjectType {
    /** Which kind of type this is, whatever its parameters. */
    TypeKind kind();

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

    /** The types of an array's elements, a map's keys and values, or a struct's fields; otherwise none. */
    default List<DataType> children() {
        return List.of();
    }

    /** Whether this is a map or holds one at any depth. SQL can neither order nor compare such values. */
    default boolean holdsMap() {
        for (DataType child : children()) {
            if (child.holdsMap()) {
                return true;
            }
        }
        return this instanceof MapType;
    }

    /** Whether this is a variant or holds one at any depth. SQL can neither compare nor group such values. */
    default boolean holdsVariant() {
        for (DataType child : children()) {
            if (child.holdsVariant()) {
                return true;
            }
        }
        return this == AtomicType.VARIANT;
    }

    /** Whether SQL can order and compare values of this type: not maps, calendar intervals, variants, or what holds one. */
    default boolean isOrderable() {
        for (DataType child : children()) {
            if (!child.isOrderable()) {
                return false;
            }
        }
        return !(this instanceof MapType) && this != AtomicType.INTERVAL && this != AtomicType.VARIANT;
    }

    /** A type as SQL writes it, or a struct's fields such as {@code a INT, b STRING}. */
    static DataType fromDDL(String text) {
        return SchemaParser.load().parse(text);
    }

    /** The type that {@link #json} describes. Text that describes none is an error, SQLSTATE 42K07. */
    static DataType fromJson(String json) {
        return TypeJson.read(json);
    }

    /** Spark's JSON form of this type, on one line. */
    default String json() {
        return TypeJson.write(this, false);
    }

    /** As {@link #json}, indented. */
    default String prettyJson() {
        return TypeJson.write(this, true);
    }

    /** The same as {@code equals}, which ignores nullability. */
    default boolean sameType(DataType other) {
        return equals(other);
    }

    /** The same as {@link #sql}. */
    default String simpleString() {
        return sql();
    }

    /** The same as {@link #sql}. */
    default String catalogString() {
        return sql();
    }

    /** Text that {@link #fromDDL} reads back, whatever the names of its fields. */
    default String ddl() {
        return TypeText.ddl(this);
    }

    /** The name that {@code printSchema} shows, such as {@code integer} or {@code array}. */
    default String typeName() {
        return TypeText.typeName(this);
    }

    /** This type without NOT NULL on the field of any struct in it. */
    default DataType asNullable() {
        return this;
    }
}

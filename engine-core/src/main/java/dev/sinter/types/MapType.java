package dev.sinter.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Entries in order, whose keys differ and are never NULL. {@code valueContainsNull} describes a Dataset's values and is
 * no part of the type, so {@code equals} ignores it.
 */
public record MapType(DataType key, DataType value, boolean valueContainsNull) implements DataType {
    public MapType {
        TypeLimits.check(value, TypeLimits.check(key, 0));
    }

    /** A map whose values may be NULL. */
    public MapType(DataType key, DataType value) {
        this(key, value, true);
    }

    /** The same as {@link #key}. */
    public DataType keyType() {
        return key;
    }

    /** The same as {@link #value}. */
    public DataType valueType() {
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MapType that && key.equals(that.key) && value.equals(that.value);
    }

    @Override
    public int hashCode() {
        return key.hashCode() * 31 + value.hashCode();
    }

    @Override
    public MapType asNullable() {
        return new MapType(key.asNullable(), value.asNullable());
    }

    @Override
    public List<DataType> children() {
        return List.of(key, value);
    }

    @Override
    public TypeKind kind() {
        return TypeKind.MAP;
    }

    @Override
    public Layout layout() {
        return Layout.NESTED;
    }

    @Override
    public String sql() {
        return "map<" + key.sql() + "," + value.sql() + ">";
    }

    @Override
    public String toString() {
        return "MapType(" + key + "," + value + "," + valueContainsNull + ")";
    }
}

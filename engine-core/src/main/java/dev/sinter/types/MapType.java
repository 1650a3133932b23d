package dev.sinter.types;

import java.util.List;

/** Entries in order, whose keys differ and are never NULL. */
public record MapType(DataType key, DataType value) implements DataType {
    public MapType {
        TypeLimits.check(value, TypeLimits.check(key, 0));
    }

    /** Spark's constructor. Values may be NULL either way. */
    @SuppressWarnings("unused")
    public MapType(DataType key, DataType value, boolean valueContainsNull) {
        this(key, value);
    }

    /** The same as {@link #key}. */
    public DataType keyType() {
        return key;
    }

    /** The same as {@link #value}. */
    public DataType valueType() {
        return value;
    }

    /** True, whatever was declared. */
    public boolean valueContainsNull() {
        return true;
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
        return "MapType(" + key + "," + value + ",true)";
    }
}

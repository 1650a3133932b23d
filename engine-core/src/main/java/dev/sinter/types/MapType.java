package dev.sinter.types;

import java.util.List;

/** Entries in order, whose keys differ and are never NULL. */
public record MapType(DataType key, DataType value) implements DataType {
    @Override
    public List<DataType> children() {
        return List.of(key, value);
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
        return sql();
    }
}

package dev.sinter.types;

import java.util.List;

/** A sequence of values of one type, any of which may be NULL. */
public record ArrayType(DataType element) implements DataType {
    @Override
    public List<DataType> children() {
        return List.of(element);
    }

    @Override
    public Layout layout() {
        return Layout.NESTED;
    }

    @Override
    public String sql() {
        return "array<" + element.sql() + ">";
    }

    @Override
    public String toString() {
        return sql();
    }
}

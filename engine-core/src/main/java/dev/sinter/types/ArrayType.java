package dev.sinter.types;

/** A sequence of values of one type, any of which may be NULL. */
public record ArrayType(DataType element) implements DataType {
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

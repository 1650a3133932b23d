package dev.sinter.types;

import java.util.List;

/** A sequence of values of one type, any of which may be NULL. */
public record ArrayType(DataType element) implements DataType {
    public ArrayType {
        TypeLimits.check(element, 0);
    }

    /** Spark's constructor. Elements may be NULL either way. */
    @SuppressWarnings("unused")
    public ArrayType(DataType element, boolean containsNull) {
        this(element);
    }

    /** The same as {@link #element}. */
    public DataType elementType() {
        return element;
    }

    /** True, whatever was declared. */
    public boolean containsNull() {
        return true;
    }

    @Override
    public ArrayType asNullable() {
        return new ArrayType(element.asNullable());
    }

    @Override
    public List<DataType> children() {
        return List.of(element);
    }

    @Override
    public TypeKind kind() {
        return TypeKind.ARRAY;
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
        return "ArrayType(" + element + ",true)";
    }
}

package dev.sinter.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of values of one type. {@code containsNull} describes a Dataset's values and is no part of the type, so
 * {@code equals} ignores it.
 */
public record ArrayType(DataType element, boolean containsNull) implements DataType {
    public ArrayType {
        TypeLimits.check(element, 0);
    }

    /** An array whose elements may be NULL. */
    public ArrayType(DataType element) {
        this(element, true);
    }

    /** The same as {@link #element}. */
    public DataType elementType() {
        return element;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ArrayType that && element.equals(that.element);
    }

    @Override
    public int hashCode() {
        return element.hashCode();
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
        return "ArrayType(" + element + "," + containsNull + ")";
    }
}

package dev.sinter.types;

/**
 * A Java object on its way to or from the application's code. It is never the type of a result's or a table's column.
 *
 * @param javaClass what every value is an instance of
 */
public record ObjectType(Class<?> javaClass) implements DataType {
    @Override
    public TypeKind kind() {
        return TypeKind.OBJECT;
    }

    @Override
    public Layout layout() {
        return Layout.NESTED;
    }

    @Override
    public String sql() {
        return "object<" + javaClass.getSimpleName() + ">";
    }

    @Override
    public boolean isOrderable() {
        return false;
    }

    @Override
    public String toString() {
        return "ObjectType(" + javaClass + ")";
    }
}

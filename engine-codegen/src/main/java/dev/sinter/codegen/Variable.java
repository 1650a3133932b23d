package dev.sinter.codegen;

import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A value in generated code. Each string is a Java expression that is cheap and has no effect, usually a local's name.
 *
 * @param layout the value's layout
 * @param isNull whether it is NULL: the text {@code false} if it never is
 * @param parts its pieces, in the order of the calling convention. They are arbitrary if it is NULL
 */
public record Variable(Layout layout, String isNull, List<String> parts) {
    static final String NEVER = "false";

    /** A value of one piece that is never NULL. */
    public static Variable of(Layout layout, String value) {
        return new Variable(layout, NEVER, List.of(value));
    }

    public static Variable nullOf(Layout layout) {
        List<String> zeros = new ArrayList<>();
        for (Class<?> type : javaTypes(layout)) {
            zeros.add(zero(type));
        }
        return new Variable(layout, "true", zeros);
    }

    /** The Java types of the pieces of a layout. */
    public static List<Class<?>> javaTypes(Layout layout) {
        return switch (layout) {
            case BOOLEAN -> List.of(boolean.class);
            case INT -> List.of(int.class);
            case LONG -> List.of(long.class);
            case FLOAT -> List.of(float.class);
            case DOUBLE -> List.of(double.class);
            case WIDE -> List.of(long.class, long.class);
            case BYTES -> List.of(byte[].class, int.class, int.class);
            case NESTED -> List.of(ColumnVector.class, int.class);
        };
    }

    /** The value in a {@link Value}, as if it were not NULL. */
    public static Variable inHolder(Layout layout, String holder) {
        List<String> parts = switch (layout) {
            case BOOLEAN -> List.of("(" + holder + ".low != 0L)");
            case INT -> List.of("(int) " + holder + ".low");
            case LONG -> List.of(holder + ".low");
            case FLOAT -> List.of("(float) " + holder + ".real");
            case DOUBLE -> List.of(holder + ".real");
            case WIDE -> List.of(holder + ".high", holder + ".low");
            case BYTES -> List.of(holder + ".bytes", holder + ".offset", holder + ".length");
            case NESTED -> List.of(holder + ".vector", holder + ".position");
        };
        return new Variable(layout, NEVER, parts);
    }

    /** A zero of exactly this type, so that it picks the right overload. */
    static String zero(Class<?> type) {
        if (!type.isPrimitive()) {
            return "(" + (type.isArray() ? type.getSimpleName() : type.getName()) + ") null";
        }
        return type == boolean.class ? "false" : type == int.class ? "0" : type == long.class ? "0L" : "0F";
    }

    public boolean nullable() {
        return !isNull.equals(NEVER);
    }

    /** The only piece. */
    public String value() {
        return parts.get(0);
    }

    /** The pieces as the arguments of a call. */
    public String arguments() {
        return String.join(", ", parts);
    }

    /** The condition that a boolean is true, and neither false nor NULL. */
    public String isTrue() {
        return nullable() ? "(!" + isNull + " && " + value() + ")" : value();
    }

    public Variable notNull() {
        return withNull(NEVER);
    }

    public Variable withNull(String condition) {
        return new Variable(layout, condition, parts);
    }
}

package dev.sinter.types.ops;

import dev.sinter.types.DataType;
import dev.sinter.types.TypeKind;
import dev.sinter.vector.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Java objects that stand for values which are not nested, and the types that their classes stand for. */
public final class JavaScalars {
    private JavaScalars() {}

    /** Apart, so that printing a result loads only the operations of its own types. */
    private static final class ByClass {
        static final Map<Class<?>, DataType> TYPES = new HashMap<>();

        static {
            for (TypeKind kind : TypeKind.values()) {
                TYPES.putAll(TypeOps.of(kind).javaTypes());
            }
        }
    }

    /** A value that is not NULL, as an object that shares no memory with it. */
    public static Object of(Value value, DataType type) {
        return TypeOps.of(type).toJava(value, type);
    }

    /** The type for a class, or null if there is none. Drivers extend the classes of {@code java.sql}. */
    public static @Nullable DataType typeOf(Class<?> javaClass) {
        for (Class<?> known = javaClass; known != null; known = known.getSuperclass()) {
            DataType type = ByClass.TYPES.get(known);
            if (type != null) {
                return type;
            }
        }
        return null;
    }
}

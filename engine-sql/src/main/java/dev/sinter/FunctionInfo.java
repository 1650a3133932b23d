package dev.sinter;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function, as {@link SessionCatalog} describes it. As in Spark, a built-in one counts as temporary.
 *
 * @param catalog null if it is temporary
 * @param namespace its schema, or null if it is temporary
 * @param className always null: it is there for programs that were written for Spark
 */
@SuppressWarnings("ArrayRecordComponent") // Spark's is an array.
public record FunctionInfo(
        String name,
        @Nullable String catalog,
        String @Nullable [] namespace,
        @Nullable String description,
        @Nullable String className,
        boolean isTemporary) {
    /** Its schema, or null if it has none. */
    public @Nullable String database() {
        return namespace != null && namespace.length == 1 ? namespace[0] : null;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FunctionInfo that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "FunctionInfo" + values();
    }

    private List<?> values() {
        return Arrays.asList(name, catalog, database(), description, className, isTemporary);
    }
}

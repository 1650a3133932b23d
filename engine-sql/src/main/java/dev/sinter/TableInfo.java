package dev.sinter;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or view, as {@link SessionCatalog} describes it.
 *
 * @param catalog null if it is temporary
 * @param namespace its schema, or nothing for a temporary view that is not global
 * @param description its comment
 * @param tableType MANAGED (in memory), EXTERNAL, VIEW or TEMPORARY
 */
@SuppressWarnings("ArrayRecordComponent") // Spark's is an array.
public record TableInfo(
        String name,
        @Nullable String catalog,
        String[] namespace,
        @Nullable String description,
        String tableType,
        boolean isTemporary) {
    /** Its schema, or null if it has none. */
    public @Nullable String database() {
        return namespace.length == 1 ? namespace[0] : null;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TableInfo that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "TableInfo" + values();
    }

    private List<?> values() {
        return Arrays.asList(name, catalog, List.of(namespace), description, tableType, isTemporary);
    }
}

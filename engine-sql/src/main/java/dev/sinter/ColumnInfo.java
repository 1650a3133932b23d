package dev.sinter;

import org.jspecify.annotations.Nullable;

/**
 * A column of a table or view, as {@link SessionCatalog} describes it.
 *
 * @param description its comment
 * @param dataType as SQL writes it, such as {@code decimal(8,2)}
 */
public record ColumnInfo(
        String name,
        @Nullable String description,
        String dataType,
        boolean nullable,
        boolean isPartition,
        boolean isBucket,
        boolean isCluster) {}

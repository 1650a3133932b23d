package dev.sinter;

import org.jspecify.annotations.Nullable;

/** A catalog, as {@link SessionCatalog} describes it. */
public record CatalogMetadata(String name, @Nullable String description) {}

package dev.sinter;

/**
 * A schema, as {@link SessionCatalog} describes it.
 *
 * @param description its comment, or empty
 * @param locationUri the LOCATION that it was given, or empty
 */
public record DatabaseInfo(String name, String catalog, String description, String locationUri) {}

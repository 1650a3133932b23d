package dev.sinter.catalog;

import dev.sinter.text.Names;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What was declared of a schema, which SQL also calls a database or a namespace.
 *
 * @param name in lower case
 * @param location where its tables go, if they go to the warehouse
 * @param properties in the order of their keys
 */
public record SchemaDefinition(
        String name, @Nullable String comment, @Nullable String location, Map<String, String> properties) {
    /** The keys that Spark lets no statement set. */
    public static final List<String> RESERVED_PROPERTIES = List.of("location", "owner");

    public SchemaDefinition {
        name = Names.key(name);
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    }

    public SchemaDefinition withComment(@Nullable String text) {
        return new SchemaDefinition(name, text, location, properties);
    }

    public SchemaDefinition withLocation(String path) {
        return new SchemaDefinition(name, comment, path, properties);
    }

    /** With these properties besides its others. As in Spark, the one called {@code comment} is the comment. */
    public SchemaDefinition withProperties(Map<String, String> added) {
        Map<String, String> all = new TreeMap<>(properties);
        all.putAll(added);
        String text = all.remove("comment");
        return new SchemaDefinition(name, text != null ? text : comment, location, all);
    }

    public SchemaDefinition withoutProperties(List<String> keys) {
        Map<String, String> rest = new TreeMap<>(properties);
        keys.forEach(rest::remove);
        return new SchemaDefinition(name, keys.contains("comment") ? null : comment, location, rest);
    }

    /** The location as Spark shows it, or empty if it has none. */
    public String locationUri() {
        return location == null ? "" : location.startsWith("/") ? "file:" + location : location;
    }
}

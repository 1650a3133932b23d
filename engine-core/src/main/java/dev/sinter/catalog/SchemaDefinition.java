package dev.sinter.catalog;

import dev.sinter.text.Names;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What was declared of a schema, which SQL also calls a database or a namespace.
 *
 * @param name in lower case
 * @param location only kept and shown: no table is put there
 * @param properties in the order of their keys
 */
public record SchemaDefinition(
        String name, @Nullable String comment, @Nullable String location, Map<String, String> properties) {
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

    public SchemaDefinition withProperties(Map<String, String> all) {
        return new SchemaDefinition(name, comment, location, all);
    }
}

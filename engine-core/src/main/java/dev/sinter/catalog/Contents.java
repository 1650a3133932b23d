package dev.sinter.catalog;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What a part of the catalog holds at one moment. Its maps never change, and each {@code with} takes null to remove.
 *
 * @param serial a number that no other contents have
 * @param schemas in the order of their names, which are in lower case
 */
record Contents(
        long serial,
        Map<String, SchemaDefinition> schemas,
        Map<EntryName, CatalogEntry> entries,
        Map<EntryName, Routine> routines) {
    private static final AtomicLong SERIALS = new AtomicLong();

    static final Contents EMPTY = of(Map.of(), Map.of(), Map.of());

    static Contents of(
            Map<String, SchemaDefinition> schemas,
            Map<EntryName, CatalogEntry> entries,
            Map<EntryName, Routine> routines) {
        return new Contents(SERIALS.incrementAndGet(), schemas, entries, routines);
    }

    Contents withSchema(String name, @Nullable SchemaDefinition schema) {
        return of(set(new TreeMap<>(schemas), name, schema), entries, routines);
    }

    Contents withEntry(EntryName name, @Nullable CatalogEntry entry) {
        return of(schemas, set(new HashMap<>(entries), name, entry), routines);
    }

    Contents withRoutine(EntryName name, @Nullable Routine routine) {
        return of(schemas, entries, set(new HashMap<>(routines), name, routine));
    }

    /** Without a schema and all that is in it. */
    Contents withoutSchema(String name) {
        return of(withSchema(name, null).schemas, outside(name, entries), outside(name, routines));
    }

    private static <T> Map<EntryName, T> outside(String schema, Map<EntryName, T> all) {
        Map<EntryName, T> rest = new HashMap<>(all);
        rest.keySet().removeIf(id -> id.schema().equals(schema));
        return rest;
    }

    /** The values of one map, and those of another whose names it does not have. */
    static <T> Collection<T> hiding(Map<EntryName, T> front, Map<EntryName, T> back) {
        if (back.isEmpty()) {
            return front.values();
        }
        Map<EntryName, T> all = new HashMap<>(back);
        all.putAll(front);
        return all.values();
    }

    static <K, V> Map<K, V> set(Map<K, V> copy, K key, @Nullable V value) {
        if (value == null) {
            copy.remove(key);
        } else {
            copy.put(key, value);
        }
        return copy;
    }
}

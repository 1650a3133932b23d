package dev.sinter.catalog;

import dev.sinter.text.Names;
import dev.sinter.transaction.KeyedResources;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** What the {@link Catalog}s of sessions that share their tables have in common. It is the lock of each. */
final class SharedCatalog {
    /** By their names, which are in lower case. */
    final Map<String, SchemaDefinition> schemas = new TreeMap<>();

    /** The lasting and the global temporary entries. */
    final Map<EntryName, CatalogEntry> entries = new HashMap<>();

    /** The lasting functions that are written in SQL. */
    final Map<EntryName, Routine> routines = new HashMap<>();

    /** The external tables that have been cached, by {@link #externalKey}. */
    final Map<String, CatalogEntry> externalCaches = new HashMap<>();

    final Set<Catalog> sharers = Collections.newSetFromMap(new WeakHashMap<>());
    final PathWatches watches = new PathWatches();
    final KeyedResources<EntryName> names = new KeyedResources<>();

    /** Rises with each change. */
    long version;

    SharedCatalog() {
        schemas.put(
                Catalog.DEFAULT_SCHEMA,
                new SchemaDefinition(Catalog.DEFAULT_SCHEMA, "default database", null, Map.of()));
    }

    static String externalKey(Iterable<String> fullName) {
        return Names.key(String.join("\0", fullName));
    }
}

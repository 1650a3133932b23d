package dev.sinter.catalog;

import dev.sinter.text.Names;
import dev.sinter.transaction.KeyedResources;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** What the {@link Catalog}s of sessions that share their tables have in common. It guards its own collections. */
final class SharedCatalog {
    /** The schemas, and the lasting and the global temporary entries and functions. */
    final CatalogStore store = new CatalogStore(Contents.EMPTY.withSchema(
            Catalog.DEFAULT_SCHEMA, new SchemaDefinition(Catalog.DEFAULT_SCHEMA, "default database", null, Map.of())));

    /** The external tables that have been cached, by {@link #externalKey}. */
    final Map<String, CatalogEntry> externalCaches = new HashMap<>();

    final Set<Catalog> sharers = Collections.newSetFromMap(new WeakHashMap<>());
    final PathWatches watches = new PathWatches();
    final KeyedResources<EntryName> names = new KeyedResources<>();

    static String externalKey(Iterable<String> fullName) {
        return Names.key(String.join("\0", fullName));
    }
}

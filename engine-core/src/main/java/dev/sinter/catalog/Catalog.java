package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import dev.sinter.transaction.KeyedResources;
import dev.sinter.transaction.Resource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A session's tables and views. Names are case-insensitive. There is one schema, {@code spark_catalog.default}; a
 * name without it means a temporary entry if there is one. Thread-safe.
 */
public final class Catalog {
    public static final String NAME = "spark_catalog";
    public static final String SCHEMA = "default";

    /** Common to all sharers, and the lock of each. */
    private final Map<String, CatalogEntry> lasting;

    /** The external tables that have been cached, by their full names in lower case. Common to all sharers. */
    private final Map<String, CatalogEntry> externalCaches;

    private final @Nullable ExternalCatalog external;
    /** Common to all sharers. It rises with each change, under the lock. */
    private final AtomicLong version;

    private final Set<Catalog> sharers;
    private final PathWatches watches;
    private final KeyedResources<String> lastingNames;
    private final KeyedResources<String> temporaryNames = new KeyedResources<>();
    private final Map<String, CatalogEntry> temporary = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** An empty catalog. */
    public Catalog() {
        this(
                new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
                new HashMap<>(),
                null,
                Collections.newSetFromMap(new WeakHashMap<>()),
                new PathWatches(),
                new KeyedResources<>(),
                new AtomicLong());
    }

    private Catalog(
            Map<String, CatalogEntry> lasting,
            Map<String, CatalogEntry> externalCaches,
            @Nullable ExternalCatalog external,
            Set<Catalog> sharers,
            PathWatches watches,
            KeyedResources<String> lastingNames,
            AtomicLong version) {
        this.version = version;
        this.lastingNames = lastingNames;
        this.externalCaches = externalCaches;
        this.external = external;
        this.lasting = lasting;
        this.sharers = sharers;
        this.watches = watches;
        synchronized (lasting) {
            sharers.add(this);
        }
    }

    /** A catalog that has the same lasting entries, now and later, and temporary ones of its own. */
    public Catalog newSharer() {
        return newSharer(null);
    }

    /** As {@link #newSharer()}, with another engine's tables behind its own. */
    public Catalog newSharer(@Nullable ExternalCatalog behind) {
        return new Catalog(lasting, externalCaches, behind, sharers, watches, lastingNames, version);
    }

    public @Nullable ExternalCatalog external() {
        return external;
    }

    /** Common to all sharers. */
    public PathWatches watches() {
        return watches;
    }

    /** A number that stays the same only while every name means what it did, here and in the sharers. */
    public long version() {
        synchronized (lasting) {
            return version.get();
        }
    }

    /** What a transaction names in order to rely on, or change, the meaning of a simple name. */
    public Resource resource(String name, boolean isTemporary) {
        return (isTemporary ? temporaryNames : lastingNames).of(Names.key(name));
    }

    /** The catalogs that have this one's lasting entries, itself included. */
    public List<Catalog> sharers() {
        synchronized (lasting) {
            return new ArrayList<>(sharers);
        }
    }

    /** Drops the temporary entries, and stops counting as a sharer. */
    public void leave() {
        List<CatalogEntry> gone;
        synchronized (lasting) {
            gone = List.copyOf(temporary.values());
            temporary.clear();
            sharers.remove(this);
        }
        for (CatalogEntry entry : gone) {
            free(entry, null);
        }
    }

    /** The last part of a name for something new, after checking that the rest names the schema. */
    public static String simpleName(List<String> name) {
        if (!inSchema(name)) {
            throw new SinterException(
                    "42704", "The schema " + Names.quote(name.subList(0, name.size() - 1)) + " does not exist");
        }
        return name.get(name.size() - 1);
    }

    /** Whether a name can be that of an entry here. */
    public static boolean inSchema(List<String> name) {
        return Names.endsWith(List.of(NAME, SCHEMA), name.subList(0, name.size() - 1));
    }

    public @Nullable CatalogEntry find(List<String> name) {
        synchronized (lasting) {
            CatalogEntry hiding = name.size() == 1 ? temporary.get(name.get(0)) : null;
            return hiding != null || !inSchema(name) ? hiding : lasting.get(name.get(name.size() - 1));
        }
    }

    /** The temporary or the lasting entry of a simple name. */
    public @Nullable CatalogEntry find(String name, boolean isTemporary) {
        synchronized (lasting) {
            return entries(isTemporary).get(name);
        }
    }

    /** As {@link #find(List)}, for a statement that changes the entry. A missing one is an error. */
    public CatalogEntry get(List<String> name) {
        CatalogEntry entry = find(name);
        if (entry == null) {
            checkNotExternal(name);
            throw notFound(name, List.of());
        }
        return entry;
    }

    /** Refuses a statement that would change an external table. */
    public void checkNotExternal(List<String> name) {
        if (isExternal(name)) {
            throw SinterException.unsupported("changing " + Names.quote(name) + ", which is in Spark's catalog");
        }
    }

    /** Whether the external catalog has this name, even if an entry here hides it. */
    public boolean isExternal(List<String> name) {
        return external != null && external.has(name);
    }

    /** As {@link #find(List)}, for a statement that only reads or caches, and so can use an external table too. */
    public @Nullable CatalogEntry findReadable(List<String> name) {
        CatalogEntry entry = find(name);
        if (entry != null || external == null) {
            return entry;
        }
        List<String> full = external.fullName(name);
        synchronized (lasting) {
            entry = externalCaches.get(externalKey(full));
        }
        if (entry != null || !external.has(name)) {
            return entry;
        }
        return CatalogEntry.ofTable(full.get(full.size() - 1), false, external.open(full));
    }

    /** As {@link #findReadable}, but a missing entry is an error that suggests near names. */
    public CatalogEntry getReadable(List<String> name) {
        CatalogEntry entry = findReadable(name);
        if (entry == null) {
            throw notFound(name, List.of());
        }
        return entry;
    }

    /** Frees the rows of all cached external tables. */
    public void uncacheExternal() {
        List<CatalogEntry> cached;
        synchronized (lasting) {
            cached = List.copyOf(externalCaches.values());
        }
        for (CatalogEntry entry : cached) {
            replace(entry, entry.withCache(null));
        }
    }

    private static String externalKey(List<String> fullName) {
        return Names.key(Names.quote(fullName));
    }

    /** The error for a missing entry, which suggests near names from this catalog and from {@code others}. */
    public SinterException notFound(List<String> name, List<String> others) {
        if (name.size() == 2 && name.get(0).matches("(?i)csv|json|parquet|orc|text|avro")) {
            return SinterException.unsupported("a file's path as a table's name, outside FROM");
        }
        List<String> known = new ArrayList<>(others);
        for (CatalogEntry entry : entries()) {
            known.add(entry.name());
        }
        String hint = Names.suggest(name.get(name.size() - 1), known);
        return new SinterException("42P01", "The table or view " + Names.quote(name) + " does not exist" + hint);
    }

    /** Adds an entry. Without {@code replace}, a name that is taken is an error. */
    public void create(CatalogEntry entry, boolean replace) {
        CatalogEntry replaced = null;
        synchronized (lasting) {
            if (replace) {
                replaced = entriesToChange(entry.temporary()).put(entry.name(), entry);
            } else if (!createIfAbsent(entry)) {
                throw new SinterException(
                        "42P07", "The table or view " + Names.quote(entry.name()) + " already exists");
            }
        }
        if (replaced != null) {
            free(replaced, entry);
        }
    }

    /** Adds an entry unless its name is taken, and says whether it did. */
    public boolean createIfAbsent(CatalogEntry entry) {
        synchronized (lasting) {
            return entriesToChange(entry.temporary()).putIfAbsent(entry.name(), entry) == null;
        }
    }

    /** Swaps an entry for another of the same name, unless it was dropped or replaced meanwhile. */
    public boolean replace(CatalogEntry current, CatalogEntry next) {
        List<String> fullName = current.externalName();
        if (fullName != null) {
            String key = externalKey(fullName);
            CatalogEntry before;
            synchronized (lasting) {
                before = next.cache() == null ? externalCaches.remove(key) : externalCaches.put(key, next);
            }
            if (before != null) {
                free(before, next);
            }
            return true;
        }
        synchronized (lasting) {
            if (!entriesToChange(current.temporary()).replace(current.name(), current, next)) {
                return false;
            }
        }
        free(current, next);
        return true;
    }

    /** Gives an entry, if it is there, a name that is free. */
    public void rename(String name, boolean isTemporary, String newName) {
        synchronized (lasting) {
            CatalogEntry entry = entriesToChange(isTemporary).remove(name);
            if (entry != null) {
                create(new CatalogEntry(newName, isTemporary, entry.table(), entry.view(), entry.cache()), false);
            }
        }
    }

    /** Removes an entry, if it is there. */
    public void drop(String name, boolean isTemporary) {
        CatalogEntry entry;
        synchronized (lasting) {
            entry = entriesToChange(isTemporary).remove(name);
        }
        if (entry != null) {
            free(entry, null);
        }
    }

    /** The lasting entries by name, then the temporary ones. */
    public List<CatalogEntry> entries() {
        synchronized (lasting) {
            List<CatalogEntry> all = new ArrayList<>(lasting.values());
            all.addAll(temporary.values());
            return all;
        }
    }

    private Map<String, CatalogEntry> entriesToChange(boolean isTemporary) {
        version.incrementAndGet();
        return entries(isTemporary);
    }

    private Map<String, CatalogEntry> entries(boolean isTemporary) {
        return isTemporary ? temporary : lasting;
    }

    /** Frees the rows that only an entry that is gone held. It waits for commits, so it runs unlocked. */
    private void free(CatalogEntry gone, @Nullable CatalogEntry next) {
        String name = gone.name();
        boolean isTemporary = gone.temporary();
        Supplier<@Nullable Table> successor = () -> {
            CatalogEntry now = find(name, isTemporary);
            return now == null ? null : now.table();
        };
        Table cache = gone.cache();
        Table table = gone.table();
        if (cache != null && !cache.equals(table) && (next == null || !cache.equals(next.cache()))) {
            cache.discard(successor);
        }
        // A temporary view may be defined by the very table that it replaces.
        boolean mayBeRead = next != null && isTemporary && next.view() != null;
        if (table != null && !mayBeRead && (next == null || !table.equals(next.table()))) {
            table.discard(successor);
        }
    }
}

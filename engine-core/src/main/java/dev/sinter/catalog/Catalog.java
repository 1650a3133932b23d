package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.catalog.EntryName.Lifetime;
import dev.sinter.context.Cancellation;
import dev.sinter.text.Names;
import dev.sinter.transaction.CommitLog;
import dev.sinter.transaction.KeyedResources;
import dev.sinter.transaction.Resource;
import dev.sinter.transaction.Transaction;
import dev.sinter.transaction.TransactionSlot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A session's schemas, tables and views. Names are case-insensitive. A name of one part means a temporary entry if
 * there is one, and otherwise an entry of the current schema. Thread-safe.
 *
 * <p>A {@code List<String>} is a name as SQL wrote it, and an {@link EntryName} is what that came to mean.
 */
public final class Catalog {
    public static final String NAME = "spark_catalog";
    public static final String DEFAULT_SCHEMA = "default";
    public static final String GLOBAL_TEMP = "global_temp";

    private static final List<String> SESSION = List.of("system", "session");

    private final SharedCatalog shared;
    private final @Nullable ExternalCatalog external;
    private final KeyedResources<EntryName> temporaryNames = new KeyedResources<>();
    private final CatalogStore temporary;
    private final TransactionSlot transactions = new TransactionSlot();

    /** The sharer whose temporary entries this one, as its guest, reads behind its own. */
    private @Nullable Catalog host;

    /** Null until USE chooses one. Until then the external catalog goes by its own current schema. */
    volatile @Nullable String chosenSchema;

    private final AtomicLong expansions = new AtomicLong();
    private long changes;

    /** The serial numbers of the contents for which {@link #version} last answered. */
    private long sharedSerial;

    private long temporarySerial;
    private long hostSerial;
    private @Nullable Variables variables;

    /** A catalog with nothing but the default schema. */
    public Catalog() {
        this(new SharedCatalog(), null);
    }

    private Catalog(SharedCatalog shared, @Nullable ExternalCatalog external) {
        this.shared = shared;
        this.external = external;
        temporary = new CatalogStore(shared.store);
        synchronized (shared) {
            shared.sharers.add(this);
        }
    }

    /** A catalog that has the same schemas, now and later, and temporary entries and a current schema of its own. */
    public Catalog newSharer() {
        return newSharer(null);
    }

    /** As {@link #newSharer()}, with another engine's tables behind its own. */
    public Catalog newSharer(@Nullable ExternalCatalog behind) {
        return new Catalog(shared, behind);
    }

    /**
     * Makes this new sharer a guest of another. It starts in the host's schema, and reads whatever temporary entries and
     * functions the host has at the time. It can hide them with its own, but not change them.
     */
    public void visit(Catalog visited) {
        host = visited;
        chosenSchema = visited.chosenSchema;
    }

    public @Nullable ExternalCatalog external() {
        return external;
    }

    /** The functions that are written in SQL. */
    public Routines routines() {
        return new Routines(this);
    }

    /** This sharer's transaction, in which it sees and changes the catalog while one is open. */
    public TransactionSlot transactions() {
        return transactions;
    }

    /** From now on, a log gets each commit's changes to lasting names and their tables, before anyone sees them. */
    public void logTo(CommitLog log) {
        shared.store.logTo(log);
    }

    /** Common to all sharers. */
    public PathWatches watches() {
        return shared.watches;
    }

    /** A number that stays the same only while every name means here what it did. */
    public long version() {
        long sharedNow = sharedContents().serial();
        long temporaryNow = temporaryContents().serial();
        long hostNow = hostContents().serial();
        synchronized (shared) {
            if (sharedNow != sharedSerial || temporaryNow != temporarySerial || hostNow != hostSerial) {
                hostSerial = hostNow;
                sharedSerial = sharedNow;
                temporarySerial = temporaryNow;
                changes++;
            }
            return changes + (variables == null ? 0 : variables.version());
        }
    }

    /** This sharer's own. */
    public Variables variables() {
        synchronized (shared) {
            if (variables == null) {
                variables = new Variables();
            }
            return variables;
        }
    }

    /** A number that rises whenever an analysis takes a name for a variable. */
    public long variableReads() {
        synchronized (shared) {
            return variables == null ? 0 : variables.mark();
        }
    }

    /** What a transaction names in order to rely on, or change, the meaning of a name. */
    public Resource resource(EntryName name) {
        return (name.lifetime() == Lifetime.TEMPORARY ? temporaryNames : shared.names).of(name);
    }

    /**
     * Makes a statement that writes depend on a lasting view or function that it is about to expand, as it does on the
     * tables that it reads. Says whether it did, and then the caller must look the name up again.
     */
    public boolean relyOn(EntryName definition, Cancellation statement) {
        if (definition.isTemporary()) {
            return false;
        }
        expansions.incrementAndGet();
        Transaction writing = Transaction.of(statement);
        if (writing != null) {
            writing.read(resource(definition), () -> definition);
        }
        return writing != null;
    }

    /** A number that rises with each {@link #relyOn} of a lasting name. */
    public long expansions() {
        return expansions.get();
    }

    /** The catalogs that have this one's schemas, itself included. */
    public List<Catalog> sharers() {
        synchronized (shared) {
            return new ArrayList<>(shared.sharers);
        }
    }

    /** Rolls back, drops the temporary entries, and stops counting as a sharer. */
    public void leave() {
        transactions.close();
        temporary.clear(transactions);
        synchronized (shared) {
            shared.sharers.remove(this);
            if (variables != null) {
                variables.clear();
            }
        }
    }

    /** Frees all entries that the sharers have in common, once they have left. No log is told. */
    public void clear() {
        shared.store.clear(transactions);
    }

    // Schemas

    /** In lower case. It may have been dropped since it was chosen. */
    public String currentSchema() {
        String chosen = chosenSchema;
        return chosen == null ? DEFAULT_SCHEMA : chosen;
    }

    /** The schema in which the external catalog, if there is one, looks up a name without one. */
    public String externalSchema() {
        return external == null || chosenSchema != null ? currentSchema() : external.currentSchema();
    }

    /** Makes a schema, here or in the external catalog, the current one of this session. */
    public void use(String schema) {
        String name = Names.key(schema);
        if (!hasSchema(name)) {
            throw schemaNotFound(schema);
        }
        synchronized (shared) {
            if (!name.equals(chosenSchema)) {
                chosenSchema = name;
                changes++;
            }
        }
    }

    /** The schemas of this catalog itself, by name. */
    public List<SchemaDefinition> schemas() {
        return List.copyOf(sharedContents().schemas().values());
    }

    /** A schema of this catalog itself, or null. */
    public @Nullable SchemaDefinition findSchema(String name) {
        return sharedContents().schemas().get(Names.key(name));
    }

    /** A schema of this catalog or of the external one, which must exist. */
    public SchemaDefinition getSchema(String name) {
        SchemaDefinition own = findSchema(name);
        if (own != null) {
            return own;
        }
        if (external == null || !hasSchema(name)) {
            throw schemaNotFound(name);
        }
        return external.schema(Names.key(name));
    }

    /** Whether there is such a schema, here or in the external catalog. */
    public boolean hasSchema(String name) {
        return findSchema(name) != null
                || (external != null && external.schemas().contains(Names.key(name)));
    }

    /** Adds a schema unless its name is taken, and says whether it did. */
    public boolean createSchema(SchemaDefinition schema) {
        transactions.checkMayWrite();
        return changeIf(
                () -> findSchema(schema.name()) == null,
                () -> shared.store.edit(now -> now.withSchema(schema.name(), schema)));
    }

    /** Changes what was declared of a schema, other than its name. */
    public void alterSchema(String name, UnaryOperator<SchemaDefinition> change) {
        transactions.checkMayWrite();
        change(() -> {
            SchemaDefinition old = findSchema(name);
            if (old == null) {
                throw schemaNotFound(name);
            }
            shared.store.edit(now -> now.withSchema(old.name(), change.apply(old)));
        });
    }

    /** Removes a schema, if it is there, and all that is in it. */
    public void dropSchema(String name) {
        change(() -> shared.store.edit(now -> now.withoutSchema(Names.key(name))));
    }

    /** The error for a missing schema, which suggests near names. */
    public SinterException schemaNotFound(String name) {
        String hint = Names.suggest(name, Listing.schemas(this));
        return new SinterException("42704", "The schema " + Names.quote(name) + " does not exist" + hint)
                .named("SCHEMA_NOT_FOUND", "schemaName", Names.quote(name));
    }

    /** The last part of a schema's name, after checking that the rest names this catalog. */
    public static String schemaName(List<String> name) {
        if (name.size() > 2 || (name.size() == 2 && !name.get(0).equalsIgnoreCase(NAME))) {
            throw new SinterException(
                            "42K05",
                            Names.quote(name) + " cannot name a schema: the one catalog is " + NAME
                                    + ", and schemas do not nest")
                    .named("REQUIRES_SINGLE_PART_NAMESPACE");
        }
        return name.get(name.size() - 1);
    }

    // What names mean

    /** What a name means if no temporary entry hides it, or null if it cannot mean anything here. */
    public @Nullable EntryName locate(List<String> name) {
        return locate(name, currentSchema());
    }

    /** As {@link #locate(List)}, while another schema is current. */
    public @Nullable EntryName locate(List<String> name, String current) {
        String last = name.get(name.size() - 1);
        if (name.size() == 1) {
            return EntryName.lasting(current, last);
        }
        String schema = name.get(name.size() - 2);
        if (name.size() == 2 && schema.equalsIgnoreCase(GLOBAL_TEMP)) {
            return EntryName.globalTemporary(last);
        }
        if (namesSession(name) && (name.size() == 3 || findSchema(schema) == null)) {
            return EntryName.temporary(last);
        }
        return name.size() == 2 || (name.size() == 3 && name.get(0).equalsIgnoreCase(NAME))
                ? EntryName.lasting(schema, last)
                : null;
    }

    /** Whether a name is qualified by {@code session} or {@code system.session}, as a temporary one may be. */
    public static boolean namesSession(List<String> name) {
        return name.size() > 1 && Names.endsWith(SESSION, name.subList(0, name.size() - 1));
    }

    /** What a name for something new and lasting means, after checking that its schema is one of this catalog's. */
    public EntryName newName(List<String> name) {
        String schema = name.size() == 1 ? currentSchema() : schemaName(name.subList(0, name.size() - 1));
        if (findSchema(schema) == null) {
            throw schemaNotFound(schema);
        }
        return EntryName.lasting(schema, name.get(name.size() - 1));
    }

    /** Whether a name lies in a schema of this catalog itself, whether or not it is taken. */
    public boolean isInOwnSchema(List<String> name) {
        EntryName place = locate(name);
        return place != null && findSchema(place.schema()) != null;
    }

    public @Nullable CatalogEntry find(List<String> name) {
        return find(name, currentSchema());
    }

    /** As {@link #find(List)}, while another schema is current. */
    public @Nullable CatalogEntry find(List<String> name, String current) {
        CatalogEntry hiding = name.size() == 1 ? find(EntryName.temporary(name.get(0))) : null;
        EntryName place = hiding == null ? locate(name, current) : null;
        return place == null ? hiding : find(place);
    }

    public @Nullable CatalogEntry find(EntryName name) {
        CatalogEntry own = findOwn(name);
        return own != null || host == null ? own : hostContents().entries().get(name);
    }

    /** As {@link #find(EntryName)}, but never a host's entry. */
    public @Nullable CatalogEntry findOwn(EntryName name) {
        return storeOf(name).seenBy(transactions).entries().get(name);
    }

    /** Refuses a statement that would change a host's entry. */
    public void checkNotHosts(EntryName name) {
        if (hostContents().entries().containsKey(name) && findOwn(name) == null) {
            throw belongsToHost(name);
        }
    }

    /** The error for a guest's change to something temporary of its host's. */
    public static SinterException belongsToHost(EntryName name) {
        return new SinterException(
                "42501", name + " belongs to the application that serves this session, which alone can change it");
    }

    /** As {@link #find(EntryName)}, for a query that is running, which may be another session's. */
    @Nullable
    CatalogEntry find(EntryName name, Cancellation query) {
        CatalogEntry own = storeOf(name).seenBy(query).entries().get(name);
        return own != null || host == null ? own : host.find(name, query);
    }

    /** As {@link #find(List)}, for a statement that changes the entry. A missing one is an error. */
    public CatalogEntry get(List<String> name) {
        CatalogEntry entry = find(name);
        if (entry == null) {
            checkNotExternal(name);
            throw notFound(name, List.of());
        }
        checkNotHosts(entry.id());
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
        return external != null && external.has(externalName(name));
    }

    /** A name with all the qualifiers that it has in the external catalog, whether or not it exists. */
    public List<String> externalName(List<String> name) {
        return externalName(name, currentSchema());
    }

    private List<String> externalName(List<String> name, String current) {
        List<String> full = external == null ? name : external.fullName(name);
        boolean chosen = !current.equals(DEFAULT_SCHEMA) || current.equals(chosenSchema);
        return chosen && name.size() == 1 && full.size() > 1 ? List.of(NAME, current, name.get(0)) : full;
    }

    /** As {@link #find(List)}, for a statement that only reads or caches, and so can use an external table too. */
    public @Nullable CatalogEntry findReadable(List<String> name) {
        return findReadable(name, currentSchema());
    }

    /** As {@link #findReadable(List)}, while another schema is current. */
    public @Nullable CatalogEntry findReadable(List<String> name, String current) {
        CatalogEntry entry = find(name, current);
        if (entry != null || external == null) {
            return entry;
        }
        List<String> full = externalName(name, current);
        synchronized (shared) {
            entry = shared.externalCaches.get(SharedCatalog.externalKey(full));
        }
        if (entry != null || !external.has(full)) {
            return entry;
        }
        String schema = full.size() > 1 ? full.get(full.size() - 2) : "";
        return CatalogEntry.ofTable(EntryName.lasting(schema, full.get(full.size() - 1)), external.open(full));
    }

    /** As {@link #findReadable(List)}, but a missing entry is an error that suggests near names. */
    public CatalogEntry getReadable(List<String> name) {
        CatalogEntry entry = findReadable(name);
        if (entry == null) {
            throw notFound(name, List.of());
        }
        return entry;
    }

    /** The error for a missing entry, which suggests near names from this catalog and from {@code others}. */
    public SinterException notFound(List<String> name, List<String> others) {
        return MissingEntry.error(this, name, others);
    }

    // Entries

    /** The lasting entries by schema and name, then the temporary ones, then the global temporary ones. */
    public List<CatalogEntry> entries() {
        List<CatalogEntry> all = new ArrayList<>(sharedContents().entries().values());
        all.addAll(Contents.hiding(temporaryContents().entries(), hostContents().entries()));
        all.sort(new ByName());
        return all;
    }

    private static final class ByName implements Comparator<CatalogEntry> {
        @Override
        public int compare(CatalogEntry first, CatalogEntry second) {
            int order = first.id().lifetime().compareTo(second.id().lifetime());
            order = order != 0
                    ? order
                    : first.id().schema().compareTo(second.id().schema());
            return order != 0 ? order : first.name().compareToIgnoreCase(second.name());
        }
    }

    /** What a schema or {@code global_temp} holds, or with the empty name what is temporary, by name. */
    public List<CatalogEntry> entriesIn(String schema) {
        List<CatalogEntry> held = entries();
        held.removeIf(entry -> !entry.id().schema().equals(Names.key(schema)));
        return held;
    }

    /** Adds an entry. Without {@code replace}, a name that is taken is an error. */
    public void create(CatalogEntry entry, boolean replace) {
        change(() -> {
            if (replace) {
                put(entry);
            } else if (!createIfAbsent(entry)) {
                throw new SinterException("42P07", "The table or view " + entry.id() + " already exists")
                        .named(
                                entry.temporary()
                                        ? "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS"
                                        : "TABLE_OR_VIEW_ALREADY_EXISTS",
                                "relationName",
                                entry.id().toString());
            }
        });
    }

    /** Adds an entry unless its name is taken, and says whether it did. */
    public boolean createIfAbsent(CatalogEntry entry) {
        return changeIf(() -> findOwn(entry.id()) == null, () -> put(entry));
    }

    private void put(CatalogEntry entry) {
        checkSchemaOf(entry.id());
        storeOf(entry.id()).put(entry);
    }

    /** Swaps an entry for another of the same name, unless it was dropped or replaced meanwhile. */
    public boolean replace(CatalogEntry current, CatalogEntry next) {
        List<String> fullName = current.externalName();
        if (fullName != null) {
            String key = SharedCatalog.externalKey(fullName);
            CatalogEntry before;
            synchronized (shared) {
                before =
                        next.cache() == null ? shared.externalCaches.remove(key) : shared.externalCaches.put(key, next);
            }
            if (before != null) {
                CatalogStore.free(before, next, () -> null);
            }
            return true;
        }
        return changeIf(() -> current.equals(findOwn(current.id())), () -> put(next));
    }

    /** Changes what was declared of an entry, if it is there. */
    public void redefine(EntryName name, UnaryOperator<TableDefinition> change) {
        change(() -> {
            CatalogEntry entry = findOwn(name);
            if (entry != null) {
                put(entry.with(change.apply(entry.definition())));
            }
        });
    }

    /** Gives an entry, if it is there, a name that is free. */
    public void rename(EntryName name, EntryName newName) {
        change(() -> {
            CatalogEntry entry = findOwn(name);
            if (entry != null) {
                create(entry.withId(newName), false);
                drop(name);
            }
        });
    }

    /** Removes an entry, if it is there. */
    public void drop(EntryName name) {
        change(() -> storeOf(name).edit(now -> now.withEntry(name, null)));
    }

    /** Frees the rows of all cached external tables. */
    public void uncacheExternal() {
        List<CatalogEntry> cached;
        synchronized (shared) {
            cached = List.copyOf(shared.externalCaches.values());
        }
        for (CatalogEntry entry : cached) {
            replace(entry, entry.withCache(null));
        }
    }

    /** Its schema may have been dropped while the statement ran. */
    void checkSchemaOf(EntryName name) {
        if (!name.isTemporary() && findSchema(name.schema()) == null) {
            throw new SinterException("42704", "The schema " + Names.quote(name.schema()) + " does not exist")
                    .named("SCHEMA_NOT_FOUND", "schemaName", Names.quote(name.schema()));
        }
    }

    Contents sharedContents() {
        return shared.store.seenBy(transactions);
    }

    Contents temporaryContents() {
        return temporary.seenBy(transactions);
    }

    Contents hostContents() {
        return host == null ? Contents.EMPTY : host.temporary.seenBy(transactions);
    }

    CatalogStore storeOf(EntryName name) {
        return name.lifetime() == Lifetime.TEMPORARY ? temporary : shared.store;
    }

    /** Reads and edits the catalog while nobody else edits it. Others see all of the edits or none. */
    void change(Runnable step) {
        Transaction.step(transactions, step);
    }

    /** As {@link #change}, if a condition holds by then. Says whether it did. */
    boolean changeIf(BooleanSupplier condition, Runnable step) {
        boolean[] held = {false};
        change(() -> {
            held[0] = condition.getAsBoolean();
            if (held[0]) {
                step.run();
            }
        });
        return held[0];
    }
}

package dev.sinter.catalog;

import dev.sinter.table.StoredSize;
import dev.sinter.table.Table;
import dev.sinter.transaction.Resource;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a name stands for. Exactly one of {@code table} and {@code view} is set.
 *
 * @param cache the rows that CACHE TABLE stored, which queries read in place of the table or view
 */
public record CatalogEntry(
        EntryName id,
        @Nullable Table table,
        @Nullable View view,
        @Nullable Table cache,
        TableDefinition definition) {
    public static CatalogEntry ofTable(EntryName id, Table table) {
        return new CatalogEntry(id, table, null, null, TableDefinition.NONE);
    }

    public static CatalogEntry ofView(EntryName id, View view) {
        return new CatalogEntry(id, null, view, null, TableDefinition.NONE);
    }

    /** The name as it was created, without a schema. */
    public String name() {
        return id.name();
    }

    /** Whether it is temporary, in one session or globally. */
    public boolean temporary() {
        return id.isTemporary();
    }

    /** Whether SQL calls it a view, as it does a temporary name for files or objects that no CREATE TABLE made. */
    public boolean isCalledView() {
        return view != null || (temporary() && definition.created() == null);
    }

    CatalogEntry withId(EntryName other) {
        return new CatalogEntry(other, table, view, cache, definition);
    }

    /** This entry with cached rows, or with null as it was before it had any. */
    public CatalogEntry withCache(@Nullable Table rows) {
        return new CatalogEntry(id, table, view, rows, definition);
    }

    /** This entry as a session reads it: without cached rows that are another session's own. */
    public CatalogEntry seenBy(Catalog reader) {
        return cache instanceof SessionBound bound && !bound.serves(reader) ? withCache(null) : this;
    }

    public CatalogEntry with(TableDefinition other) {
        return new CatalogEntry(id, table, view, cache, other);
    }

    /** This entry for another table, and so without cached rows unless it is the same. */
    public CatalogEntry withTable(Table other) {
        return other.equals(table) ? this : new CatalogEntry(id, other, null, null, definition);
    }

    public Schema schema() {
        return view != null ? view.schema() : Objects.requireNonNull(table).schema();
    }

    /** The longest name by which SQL can qualify this entry's columns. */
    public List<String> qualifiedName() {
        List<String> external = externalName();
        return external != null ? external : id.parts();
    }

    /** Its full name, if it belongs to the {@link ExternalCatalog}. */
    public @Nullable List<String> externalName() {
        return table == null ? null : table.externalName();
    }

    /** The rows that end with this entry, or null if it only names rows that lie elsewhere. */
    public @Nullable StoredSize ownRows() {
        return table == null ? null : table.stored();
    }

    /** What a transaction that drops, replaces or renames this entry changes besides its name, or null. */
    public @Nullable Resource resource() {
        return table == null ? null : table.resource();
    }
}

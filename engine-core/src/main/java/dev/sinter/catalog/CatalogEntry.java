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
 * @param name the name as it was created, without a schema
 * @param temporary whether it lies outside the schema, and hides a lasting entry of the same name
 * @param cache the rows that CACHE TABLE stored, which queries read in place of the table or view
 */
public record CatalogEntry(
        String name,
        boolean temporary,
        @Nullable Table table,
        @Nullable View view,
        @Nullable Table cache) {
    public static CatalogEntry ofTable(String name, boolean temporary, Table table) {
        return new CatalogEntry(name, temporary, table, null, null);
    }

    public static CatalogEntry ofView(String name, boolean temporary, View view) {
        return new CatalogEntry(name, temporary, null, view, null);
    }

    /** This entry with cached rows, or with null as it was before it had any. */
    public CatalogEntry withCache(@Nullable Table rows) {
        return new CatalogEntry(name, temporary, table, view, rows);
    }

    public Schema schema() {
        return view != null ? view.schema() : Objects.requireNonNull(table).schema();
    }

    /** The longest name by which SQL can qualify this entry's columns. */
    public List<String> qualifiedName() {
        List<String> external = externalName();
        if (external != null) {
            return external;
        }
        return temporary ? List.of(name) : List.of(Catalog.NAME, Catalog.SCHEMA, name);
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

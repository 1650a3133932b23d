package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import org.jspecify.annotations.Nullable;

/** The name under which a plan found a table. */
public record CatalogName(Catalog catalog, EntryName name) implements TableRelation.Reference {
    @Override
    public @Nullable Table lookUp() {
        return tableOf(catalog.find(name));
    }

    @Override
    public @Nullable Table lookUp(Cancellation query) {
        return tableOf(catalog.find(name, query));
    }

    private @Nullable Table tableOf(@Nullable CatalogEntry entry) {
        if (entry == null) {
            throw new SinterException("42P01", "The table " + name + " no longer exists");
        }
        Table table = entry.table();
        // A temporary view may be defined by the very table that it replaces.
        if (table == null && !name.isTemporary()) {
            throw new SinterException("42809", name + " was a table when the query was made, and is a view");
        }
        return table;
    }
}

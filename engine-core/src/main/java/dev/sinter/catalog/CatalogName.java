package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import org.jspecify.annotations.Nullable;

/** The name under which a plan found a table. */
public record CatalogName(Catalog catalog, String name, boolean temporary) implements TableRelation.Reference {
    @Override
    public @Nullable Table lookUp() {
        CatalogEntry entry = catalog.find(name, temporary);
        if (entry == null) {
            throw new SinterException("42P01", "The table " + Names.quote(name) + " no longer exists");
        }
        Table table = entry.table();
        // A temporary view may be defined by the very table that it replaces.
        if (table == null && !temporary) {
            throw new SinterException(
                    "42809", Names.quote(name) + " was a table when the query was made, and is a view");
        }
        return table;
    }
}

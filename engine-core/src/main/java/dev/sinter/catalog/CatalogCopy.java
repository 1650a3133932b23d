package dev.sinter.catalog;

import dev.sinter.SinterException;

/** Copies what one sharer of a catalog has to itself. */
public final class CatalogCopy {
    private CatalogCopy() {}

    /** Gives a new sharer another's temporary views and functions, variables and current schema, as they are now. */
    public static void fill(Catalog copy, Catalog original) {
        Contents contents = original.temporaryContents();
        for (CatalogEntry entry : contents.entries().values()) {
            if (entry.ownRows() != null) {
                throw SinterException.unsupported("copying a session that has the temporary table " + entry.id());
            }
            copy.create(entry.withCache(null), true);
        }
        contents.routines().values().forEach(routine -> copy.routines().create(routine, true));
        copy.variables().put(original.variables().all(), true);
        copy.chosenSchema = original.chosenSchema;
    }
}

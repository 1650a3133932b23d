package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;

/** What one ALTER statement, or another that changes a definition, does to a table or view. */
public interface Alteration {
    /** The entry that is to take the old one's place. Rows that must change do so in the statement's transaction. */
    CatalogEntry apply(Altering statement);
}

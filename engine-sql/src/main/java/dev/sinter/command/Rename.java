package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** ALTER TABLE or ALTER VIEW ... RENAME TO. Views that read the old name no longer find it. */
public record Rename(TableName target, TableName newName, boolean view) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        CatalogEntry entry;
        String name;
        do {
            entry = target.getFrom(catalog);
            if (!entry.temporary() && view != (entry.view() != null)) {
                throw target.error(
                        "42809", target + (view ? " is a table; use ALTER TABLE" : " is a view; use ALTER VIEW"));
            }
            NewEntry renamed = new NewEntry(newName, entry.temporary(), NewEntry.IfTaken.FAIL);
            renamed.isFree(catalog, view);
            name = renamed.simpleName();
        } while (!catalog.rename(entry, name));
        CachedRows.forgetReadersOf(entry.name(), catalog);
        CachedRows.forgetReadersOf(name, catalog);
        return Results.none();
    }
}

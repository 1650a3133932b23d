package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** DROP TABLE or DROP VIEW. As in Spark, either drops a temporary view. No file is deleted. */
public record Drop(TableName target, boolean view, boolean ifExists) implements Command {
    /** Drops a temporary entry and never a lasting one, and says whether there was one. */
    public static boolean temporary(String name, Catalog catalog) {
        CatalogEntry entry;
        do {
            entry = catalog.find(name, true);
            if (entry == null) {
                return false;
            }
        } while (!catalog.drop(entry));
        CachedRows.forgetReadersOf(name, catalog);
        return true;
    }

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        CatalogEntry entry;
        do {
            entry = ifExists ? catalog.find(target.parts()) : target.getFrom(catalog);
            if (entry == null) {
                catalog.checkNotExternal(target.parts());
                return Results.none();
            }
            if (!entry.temporary() && view != (entry.view() != null)) {
                throw target.error(
                        "42809", target + (view ? " is a table; use DROP TABLE" : " is a view; use DROP VIEW"));
            }
        } while (!catalog.drop(entry));
        CachedRows.forgetReadersOf(entry.name(), catalog);
        return Results.none();
    }
}

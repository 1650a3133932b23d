package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** UNCACHE TABLE, which also frees the caches of the views that read it. */
public record UncacheTable(TableName target, boolean ifExists) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        CatalogEntry entry = ifExists ? catalog.findReadable(target.parts()) : target.readableFrom(catalog);
        if (entry != null) {
            catalog.replace(entry, entry.withCache(null));
            CachedRows.forgetReadersOf(entry.id(), catalog);
        }
        return Results.none();
    }
}

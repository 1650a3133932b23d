package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** CLEAR CACHE, which uncaches every table, view and Dataset that the session sees. */
public record ClearCache() implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        for (CatalogEntry entry : catalog.entries()) {
            if (entry.cache() != null) {
                catalog.replace(entry, entry.withCache(null));
            }
        }
        catalog.uncacheExternal();
        session.uncacheDatasets();
        return Results.none();
    }
}

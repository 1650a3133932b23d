package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.Table;

/** REFRESH TABLE: infers a file table's columns again, and has a cached one read again. */
public record RefreshTable(TableName target) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = target.readableFrom(session.catalog());
        Table fresh = entry.table() == null ? null : entry.table().refreshed(session.newContext(cancellation));
        if (fresh != null && !fresh.equals(entry.table())) {
            session.catalog().replace(entry, entry.withTable(fresh));
        } else if (entry.cache() != null) {
            session.catalog().replace(entry, entry.withCache(null));
        }
        if (entry.cache() != null) {
            new CacheTable(target, true, null).run(session, cancellation);
        }
        return Results.none();
    }
}

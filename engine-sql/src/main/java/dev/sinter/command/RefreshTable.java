package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ExternalTable;
import dev.sinter.context.Cancellation;
import dev.sinter.files.FileTable;
import dev.sinter.plan.LogicalPlan;

/** REFRESH TABLE: infers a file table's columns again, and has a cached one read again. */
public record RefreshTable(TableName target) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = target.readableFrom(session.catalog());
        if (entry.table() instanceof ExternalTable external) {
            external.refresh(session.settings());
        }
        if (entry.table() instanceof FileTable files) {
            FileTable fresh = files.refreshed(session.newContext(cancellation));
            session.catalog().replace(entry, CatalogEntry.ofTable(entry.name(), entry.temporary(), fresh));
        } else if (entry.cache() != null) {
            session.catalog().replace(entry, entry.withCache(null));
        }
        if (entry.cache() != null) {
            new CacheTable(target, true, null).run(session, cancellation);
        }
        return Results.none();
    }
}

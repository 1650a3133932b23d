package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.storage.MemoryTable;

/** TRUNCATE TABLE. Queries that are running keep their rows. */
public record Truncate(TableName target) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = target.getFrom(session.catalog());
        if (entry.view() != null) {
            throw target.error("42809", target + " is a view, and TRUNCATE needs a table");
        }
        if (!(entry.table() instanceof MemoryTable table)) {
            throw SinterException.unsupported("writing files").at(target.origin());
        }
        table.truncate();
        return Results.none();
    }
}

package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** ANALYZE TABLE. A table in memory always has exact statistics, so this only checks its name. */
public record AnalyzeTable(TableName target) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = target.getFrom(session.catalog());
        if (entry.view() != null && entry.cache() == null) {
            throw target.error("42809", target + " is a view that is not cached, and has no statistics");
        }
        return Results.none();
    }
}

package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** ANALYZE TABLE. A table in memory always has exact statistics, so this only checks what it names. */
public record AnalyzeTable(TableName target, List<PartitionValue> partition) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = target.getFrom(session.catalog());
        if (entry.view() != null && entry.cache() == null) {
            throw target.error("42809", target + " is a view that is not cached, and has no statistics");
        }
        if (!partition.isEmpty()) {
            new Partitions(target, entry, "ANALYZE with PARTITION", session, cancellation).select(partition);
        }
        return Results.none();
    }
}

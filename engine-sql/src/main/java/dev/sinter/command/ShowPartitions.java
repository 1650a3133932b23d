package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** SHOW PARTITIONS, in the order of their texts. */
public record ShowPartitions(TableName target, List<PartitionValue> clause) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = target.open(session, cancellation).ownFrom(session.catalog(), "SHOW PARTITIONS");
        Partitions partitions = new Partitions(target, entry, "SHOW PARTITIONS", session, cancellation);
        Partitions.Selection selection = partitions.select(clause);
        List<List<String>> rows = partitions.all().stream()
                .filter(selection::matches)
                .map(partitions::folderName)
                .sorted()
                .map(name -> List.of(name))
                .toList();
        return Results.of(List.of("partition"), rows);
    }
}

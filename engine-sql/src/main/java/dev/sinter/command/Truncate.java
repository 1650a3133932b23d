package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.Table;
import dev.sinter.transaction.Transaction;
import java.util.List;

/** TRUNCATE TABLE, of all rows or of some partitions. Queries that are running keep their rows. */
public record Truncate(TableName target, List<PartitionValue> partition) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        return Transaction.run(cancellation, transaction -> {
            Table table = target.forDeleting(session.catalog(), "TRUNCATE", transaction);
            boolean keepsPartitions = !table.partitionColumns().isEmpty()
                    && Partitions.canList(table, target.definitionIn(session.catalog()));
            try {
                if (keepsPartitions || !partition.isEmpty()) {
                    return new Alter(target, Alter.Subject.EITHER, new PartitionChanges.Empty(partition))
                            .run(session, cancellation);
                }
            } catch (SinterException e) {
                // Freeing all rows must work even where there is no room to list their partitions.
                if (!partition.isEmpty()
                        || !(e.sqlState().startsWith("53") || e.sqlState().equals("54000"))) {
                    throw e;
                }
            }
            Delete.deleteAll(table, session, cancellation);
            return Results.none();
        });
    }
}

package dev.sinter.command;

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
                    && !target.definitionIn(session.catalog()).layout().hasTransforms();
            if (keepsPartitions || !partition.isEmpty()) {
                return new Alter(target, Alter.Subject.EITHER, new PartitionChanges.Empty(partition))
                        .run(session, cancellation);
            }
            Delete.deleteAll(table, session, cancellation);
            return Results.none();
        });
    }
}

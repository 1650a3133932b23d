package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.transaction.Transaction;

/** CHECKPOINT and CHECKPOINT PURGE. Tables in memory leave nothing on a disk, so there it has nothing to do. */
public record CheckpointDatabase(boolean purge) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Transaction.refuseIfOpen(cancellation, "CHECKPOINT");
        Database database = session.database();
        if (database != null) {
            database.checkpoint(purge, cancellation);
        }
        return Results.none();
    }
}

package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.transaction.Transaction;

/** TRUNCATE TABLE. Queries that are running keep their rows. */
public record Truncate(TableName target) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Transaction.run(
                cancellation,
                transaction -> Delete.deleteAll(
                        target.forDeleting(session.catalog(), "TRUNCATE", transaction), session, cancellation));
        return Results.none();
    }
}

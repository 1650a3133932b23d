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
                transaction -> target.writable(session.catalog(), "TRUNCATE", transaction)
                        .deleteAll(cancellation));
        return Results.none();
    }
}

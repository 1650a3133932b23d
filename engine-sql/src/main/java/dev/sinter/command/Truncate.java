package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** TRUNCATE TABLE. Queries that are running keep their rows. */
public record Truncate(TableName target) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        target.writable(session.catalog(), "TRUNCATE").truncate();
        return Results.none();
    }
}

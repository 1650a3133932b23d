package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** A command that adds or removes rows. */
public interface Write extends Command {
    /** Runs the statement, and gives the number of rows that it added or removed. */
    long write(Environment session, Cancellation cancellation);

    @Override
    default LogicalPlan run(Environment session, Cancellation cancellation) {
        write(session, cancellation);
        return Results.none();
    }
}

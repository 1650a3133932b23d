package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/**
 * What a command gave.
 *
 * @param plan a query's analyzed plan, unexecuted, or a command's rows; without columns if there is no result
 * @param affectedRows the rows that INSERT or CREATE TABLE AS added or DELETE removed, and otherwise 0
 */
public record Outcome(LogicalPlan plan, long affectedRows, Provenance provenance) {
    /** Runs a command. */
    public static Outcome of(Command command, Environment session, Cancellation cancellation) {
        return command instanceof Write write
                ? new Outcome(Results.none(), write.write(session, cancellation), Provenance.NONE)
                : new Outcome(command.run(session, cancellation), 0, Provenance.NONE);
    }

    public Outcome with(Provenance known) {
        return new Outcome(plan, affectedRows, known);
    }
}

package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** A parsed statement. */
public interface Command {
    /** Runs the statement, and gives its result as an analyzed plan, which has no columns if there is no result. */
    LogicalPlan run(Environment session, Cancellation cancellation);
}

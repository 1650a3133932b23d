package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** A query, which is only analyzed here: it runs when somebody reads its rows. */
public record Query(LogicalPlan plan) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        return session.analyzer(cancellation).analyze(plan);
    }
}

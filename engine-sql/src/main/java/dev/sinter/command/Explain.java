package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** EXPLAIN, whose result is one row with the text. */
public record Explain(LogicalPlan query, ExplainMode mode) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        return Results.of(List.of("plan"), List.of(List.of(session.explain(query, mode, cancellation))));
    }
}

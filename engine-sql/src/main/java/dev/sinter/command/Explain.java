package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import java.util.StringJoiner;

/** EXPLAIN of a {@link Query} or a {@link Write}, which does not run. Its result is one row with the text. */
public record Explain(Command statement, ExplainMode mode) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<? extends LogicalPlan> plans = statement instanceof Write write
                ? write.plans(session, cancellation)
                : List.of(((Query) statement).plan());
        StringJoiner text = new StringJoiner("\n");
        for (LogicalPlan plan : plans) {
            text.add(session.explain(plan, mode, cancellation));
        }
        return Results.of(List.of("plan"), List.of(List.of(text.toString())));
    }
}

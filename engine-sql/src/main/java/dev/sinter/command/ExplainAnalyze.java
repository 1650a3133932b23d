package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** EXPLAIN ANALYZE of a {@link Query} or a {@link Write}, which really runs. Its result is one row with the text. */
public record ExplainAnalyze(Command statement) implements Command {
    public ExplainAnalyze {
        if (!(statement instanceof Query || statement instanceof Write)) {
            throw SinterException.unsupported(
                    "EXPLAIN ANALYZE of anything but a query or a statement that writes rows");
        }
    }

    /** A result without its row. */
    public static LogicalPlan columns() {
        return Results.of(List.of("plan"), List.of());
    }

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        String text = session.measure(statement, cancellation).toString();
        return Results.of(List.of("plan"), List.of(List.of(text)));
    }
}

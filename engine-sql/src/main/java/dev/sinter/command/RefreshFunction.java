package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** REFRESH FUNCTION. It only checks the name, since each statement reads a function's definition afresh. */
public record RefreshFunction(TableName name) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        if (FunctionNames.lasting(name, "REFRESH FUNCTION", session) == null) {
            throw FunctionNames.notFound(name, session.catalog());
        }
        return Results.none();
    }
}

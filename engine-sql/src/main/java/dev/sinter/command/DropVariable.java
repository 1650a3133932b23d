package dev.sinter.command;

import dev.sinter.catalog.SessionVariable;
import dev.sinter.catalog.Variables;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** DROP TEMPORARY VARIABLE. */
public record DropVariable(VariableName name, boolean ifExists) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Variables variables = session.catalog().variables();
        if (!ifExists || variables.find(name.parts()) != null) {
            SessionVariable variable = name.in(variables);
            variables.drop(variable.name());
            CachedRows.forgetReadersOf(variable, session.catalog());
        }
        return Results.none();
    }
}

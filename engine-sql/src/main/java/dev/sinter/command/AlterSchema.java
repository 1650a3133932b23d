package dev.sinter.command;

import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.function.UnaryOperator;

/** ALTER SCHEMA and COMMENT ON SCHEMA. */
public record AlterSchema(SchemaName name, UnaryOperator<SchemaDefinition> change) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        session.catalog().alterSchema(name.changeableIn(session.catalog()), change);
        return Results.none();
    }
}

package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** USE, which makes a schema the current one of its session. Naming the catalog changes nothing. */
public record UseSchema(SchemaName name) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        if (!name.isCatalog(catalog)) {
            catalog.use(name.existingIn(catalog));
        }
        return Results.none();
    }
}

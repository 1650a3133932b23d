package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** SHOW CURRENT SCHEMA. */
public record ShowCurrentSchema() implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        return Results.of(
                List.of("catalog", "namespace"),
                List.of(List.of(Catalog.NAME, session.catalog().currentSchema())));
    }
}

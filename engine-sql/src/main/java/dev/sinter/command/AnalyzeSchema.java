package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ANALYZE TABLES. Like {@link AnalyzeTable}, it only checks its name. */
public record AnalyzeSchema(@Nullable SchemaName name) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        (name != null ? name : new SchemaName(List.of(catalog.currentSchema()), null)).changeableIn(catalog);
        return Results.none();
    }
}

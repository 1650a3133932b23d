package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** SHOW CATALOGS. The pattern is a {@link NamePattern}. */
public record ShowCatalogs(String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        boolean wanted = NamePattern.compile(pattern).test(Catalog.NAME);
        return Results.of(List.of("catalog"), wanted ? List.of(List.of(Catalog.NAME)) : List.of());
    }
}

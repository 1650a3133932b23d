package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.tree.Origin;
import org.jspecify.annotations.Nullable;

/** SET CATALOG and USE CATALOG, which only check the name, since there is one catalog. */
public record UseCatalog(String name, @Nullable Origin origin) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        if (name.equalsIgnoreCase(Catalog.NAME)) {
            return Results.none();
        }
        if (session.catalog().external() != null) {
            throw SinterException.unsupported("a current catalog other than " + Catalog.NAME)
                    .at(origin);
        }
        throw new SinterException(
                        "42P08",
                        "The catalog " + Names.quote(name) + " does not exist: there is only "
                                + Names.quote(Catalog.NAME))
                .named("CATALOG_NOT_FOUND")
                .at(origin);
    }
}

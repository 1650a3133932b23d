package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.Listing;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SHOW SCHEMAS.
 *
 * @param parent the catalog, or a schema, which holds no others
 * @param pattern a {@link NamePattern}
 */
public record ShowSchemas(@Nullable SchemaName parent, String pattern) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        Catalog catalog = session.catalog();
        List<String> names = List.of();
        if (parent == null || parent.isCatalog(catalog)) {
            names = Listing.schemas(catalog);
        } else {
            parent.existingIn(catalog);
        }
        return Results.of(
                List.of("namespace"),
                names.stream()
                        .filter(NamePattern.compile(pattern))
                        .map(List::of)
                        .toList());
    }
}

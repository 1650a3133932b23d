package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.text.Names;
import dev.sinter.tree.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The name of a schema, and where it was written. */
public record SchemaName(List<String> parts, @Nullable Origin origin) {
    /** The name without its catalog, in lower case. */
    String simple() {
        try {
            return Names.key(Catalog.schemaName(parts));
        } catch (SinterException e) {
            throw e.at(origin);
        }
    }

    /** As {@link #simple}, for a schema that must exist, here or in the external catalog. */
    String existingIn(Catalog catalog) {
        String name = simple();
        if (!catalog.hasSchema(name)) {
            throw catalog.schemaNotFound(name).at(origin);
        }
        return name;
    }

    /** As {@link #existingIn}, for a statement that changes the schema. */
    String changeableIn(Catalog catalog) {
        String name = existingIn(catalog);
        if (catalog.findSchema(name) == null) {
            throw SinterException.unsupported("changing the schema " + this + ", which is in Spark's catalog")
                    .at(origin);
        }
        return name;
    }

    /** Whether it names the catalog itself, and no schema of that name. */
    boolean isCatalog(Catalog catalog) {
        return parts.size() == 1 && parts.get(0).equalsIgnoreCase(Catalog.NAME) && !catalog.hasSchema(Catalog.NAME);
    }

    SinterException error(String sqlState, String reason) {
        return new SinterException(sqlState, reason).at(origin);
    }

    @Override
    public String toString() {
        return Names.quote(parts);
    }
}

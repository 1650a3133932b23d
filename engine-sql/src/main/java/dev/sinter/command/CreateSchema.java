package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.ExternalCatalog;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.transaction.Transaction;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CREATE SCHEMA. A session on Spark makes it there, so that the tables that are saved into it last. */
public record CreateSchema(
        SchemaName name,
        boolean ifNotExists,
        @Nullable String comment,
        @Nullable String location,
        Map<String, String> properties)
        implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        String simple = name.simple();
        if (simple.equals(Catalog.GLOBAL_TEMP)) {
            throw name.error("42939", "The schema name " + name + " is reserved for global temporary views");
        }
        if (!simple.matches("\\w+")) {
            throw name.error("42602", "A schema's name has only letters, digits and underscores, unlike " + name)
                    .named("INVALID_SCHEMA_OR_RELATION_NAME");
        }
        Catalog catalog = session.catalog();
        ExternalCatalog external = catalog.external();
        if (external != null) {
            Transaction.refuseIfOpen(cancellation, "CREATE SCHEMA in Spark's catalog");
        }
        SchemaDefinition schema = new SchemaDefinition(simple, comment, location, Map.of()).withProperties(properties);
        boolean created = !catalog.hasSchema(simple)
                && (external == null ? catalog.createSchema(schema) : external.createSchema(schema));
        if (!created && !ifNotExists) {
            throw name.error("42P06", "The schema " + name + " already exists")
                    .named("SCHEMA_ALREADY_EXISTS", "schemaName", name.toString());
        }
        return Results.none();
    }
}

package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** DESCRIBE SCHEMA. The extended form adds the properties. */
public record DescribeSchema(SchemaName name, boolean extended) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        SchemaDefinition schema = session.catalog().getSchema(name.existingIn(session.catalog()));
        List<List<String>> rows = new ArrayList<>(List.of(
                List.of("Catalog Name", Catalog.NAME),
                List.of("Namespace Name", schema.name()),
                List.of("Comment", Objects.requireNonNullElse(schema.comment(), "")),
                List.of("Location", schema.locationUri()),
                List.of("Owner", System.getProperty("user.name", ""))));
        if (extended) {
            StringJoiner properties = new StringJoiner(", ", "(", ")").setEmptyValue("");
            schema.properties().forEach((key, value) -> properties.add("(" + key + "," + value + ")"));
            rows.add(List.of("Properties", properties.toString()));
        }
        return Results.of(List.of("info_name", "info_value"), rows);
    }
}

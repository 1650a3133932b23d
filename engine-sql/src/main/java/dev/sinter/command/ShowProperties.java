package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SHOW TBLPROPERTIES. As in Spark, a key that is missing gets a sentence for its value. */
public record ShowProperties(TableName target, @Nullable String key) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        CatalogEntry entry = target.open(session, cancellation).ownFrom(session.catalog(), "SHOW TBLPROPERTIES");
        Map<String, String> properties = DefinitionText.properties(entry.definition());
        List<List<String>> rows = new ArrayList<>();
        if (key == null) {
            properties.forEach((name, value) -> rows.add(List.of(name, value)));
        } else if (properties.containsKey(key) || !entry.temporary()) {
            String missing = "Table " + String.join(".", entry.qualifiedName()) + " does not have property: " + key;
            rows.add(List.of(key, properties.getOrDefault(key, missing)));
        }
        return Results.of(List.of("key", "value"), rows);
    }
}

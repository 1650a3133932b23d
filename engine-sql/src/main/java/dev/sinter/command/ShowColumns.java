package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;

/** SHOW COLUMNS. */
public record ShowColumns(TableName target) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<List<String>> rows = new ArrayList<>();
        for (Field field : target.open(session, cancellation)
                .readableFrom(session.catalog())
                .schema()
                .fields()) {
            rows.add(List.of(field.name()));
        }
        return Results.of(List.of("col_name"), rows);
    }
}

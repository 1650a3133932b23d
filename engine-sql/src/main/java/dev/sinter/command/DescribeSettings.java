package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** SET -v: each setting with what it means, in Spark's columns. */
public record DescribeSettings() implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<List<String>> rows = new ArrayList<>();
        session.settings().toMap().forEach((key, value) -> rows.add(List.of(key, value, Settings.meaningOf(key), "")));
        return Results.of(List.of("key", "value", "meaning", "Since version"), rows);
    }
}

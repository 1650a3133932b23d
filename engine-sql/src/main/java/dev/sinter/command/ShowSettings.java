package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** SET key, or with no key a bare SET, which lists every setting. */
public record ShowSettings(@Nullable String key) implements Command {
    static final List<String> COLUMNS = List.of("key", "value");

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<List<String>> rows = new ArrayList<>();
        if (key == null) {
            session.settings().toMap().forEach((name, value) -> rows.add(List.of(name, value)));
        } else {
            rows.add(List.of(key, Objects.requireNonNullElse(session.setting(key), "<undefined>")));
        }
        return Results.of(COLUMNS, rows);
    }
}

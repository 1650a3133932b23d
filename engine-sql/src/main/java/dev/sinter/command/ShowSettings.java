package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.context.SessionKeys;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SET key, or with no key a bare SET, which lists every setting and the other keys that were set. */
public record ShowSettings(@Nullable String key) implements Command {
    static final List<String> COLUMNS = List.of("key", "value");

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        List<List<String>> rows = new ArrayList<>();
        if (key == null) {
            session.keys().beside(session.settings()).forEach((name, value) -> rows.add(row(name, value)));
        } else {
            String value = session.setting(key);
            rows.add(value == null ? List.of(key, "<undefined>") : row(key, value));
        }
        return Results.of(COLUMNS, rows);
    }

    static List<String> row(String key, String value) {
        boolean secret =
                Redaction.mentionsSecret(key) || (SessionKeys.isApplications(key) && Redaction.mentionsSecret(value));
        return List.of(key, secret ? Redaction.HIDDEN : value);
    }
}

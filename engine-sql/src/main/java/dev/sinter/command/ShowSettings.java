package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.context.SessionKeys;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SET key, or with no key a bare SET, which lists every setting and the other keys that were set. */
public record ShowSettings(@Nullable String key) implements Command {
    static final List<String> COLUMNS = List.of("key", "value");

    private static final Pattern SECRET = Pattern.compile("(?i)secret|password|token|(access|account)[._]?key");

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

    /** Results end up in logs, so what looks like a secret is hidden. */
    static List<String> row(String key, String value) {
        boolean secret = SECRET.matcher(key).find()
                || (SessionKeys.isApplications(key) && SECRET.matcher(value).find());
        return List.of(key, secret ? "*********(redacted)" : value);
    }
}

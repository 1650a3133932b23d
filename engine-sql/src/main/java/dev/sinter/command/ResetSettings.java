package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** RESET key, or with no key a bare RESET: back to what the session began with. */
public record ResetSettings(@Nullable String key) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        session.reset(key);
        return Results.none();
    }
}

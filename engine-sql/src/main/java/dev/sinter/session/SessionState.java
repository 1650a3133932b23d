package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.execution.ResultCursor;
import dev.sinter.plan.LogicalPlan;
import java.util.Map;

/** One session. Thread-safe. */
public final class SessionState implements AutoCloseable {
    private volatile Settings settings = Settings.defaults();

    public SessionState(Map<String, String> initial) {
        initial.forEach(this::set);
    }

    public Settings settings() {
        return settings;
    }

    public synchronized void set(String key, String value) {
        settings = settings.with(key, value);
    }

    public LogicalPlan analyze(LogicalPlan plan) {
        throw SinterException.unsupported("sessions");
    }

    public LogicalPlan parseAndRun(String sql, Cancellation cancellation) {
        throw SinterException.unsupported("sessions");
    }

    public ResultCursor execute(LogicalPlan analyzed, Cancellation cancellation) {
        throw SinterException.unsupported("sessions");
    }

    /** The mode is simple, extended or codegen. */
    public String explain(LogicalPlan plan, String mode) {
        throw SinterException.unsupported("sessions");
    }

    public void createTempView(String name, LogicalPlan analyzed, boolean replace) {
        throw SinterException.unsupported("sessions");
    }

    @Override
    public void close() {}
}

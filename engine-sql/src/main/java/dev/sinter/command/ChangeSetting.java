package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.Origin;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** SET key = value, and SET TIME ZONE. Its result is the key and the value now in force. */
public record ChangeSetting(
        String key, String value, @Nullable Origin origin) implements Command {
    /** The key that SET TIME ZONE reports, as Spark does. */
    public static final String TIME_ZONE = "spark.sql.session.timeZone";

    public ChangeSetting(String key, String value) {
        this(key, value, null);
    }

    /** Sets the time zone to a fixed offset from UTC. */
    public static ChangeSetting toOffset(long microseconds) {
        long seconds = TimeUnit.MICROSECONDS.toSeconds(microseconds);
        if (TimeUnit.SECONDS.toMicros(seconds) != microseconds
                || Math.abs(seconds) > ZoneOffset.MAX.getTotalSeconds()) {
            throw new SinterException("22023", "A time zone's offset is whole seconds, and at most 18 hours");
        }
        return new ChangeSetting(
                TIME_ZONE, ZoneOffset.ofTotalSeconds((int) seconds).getId());
    }

    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        try {
            if (origin != null && session.catalog().variables().find(List.of(key.split("\\.", -1))) != null) {
                throw SinterException.unsupported("SET of the variable " + key + "; write SET VAR");
            }
            session.set(key, value);
        } catch (SinterException e) {
            throw e.at(origin);
        }
        String inForce = Objects.requireNonNullElse(session.settings().get(key), value);
        return Results.of(ShowSettings.COLUMNS, List.of(ShowSettings.row(key, inForce)));
    }
}

package dev.sinter.function;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import java.time.ZoneId;

/** What a function may know of the session that calls it. */
public record FunctionContext(Dialect dialect, Cancellation cancellation, String currentSchema) {
    public FunctionContext(ZoneId zone) {
        this(Dialect.of(zone));
    }

    public FunctionContext(Dialect dialect) {
        this(dialect, new Cancellation(), "default");
    }

    public ZoneId zone() {
        return dialect.zone();
    }
}

package dev.sinter.function;

import dev.sinter.context.Cancellation;
import java.time.ZoneId;

/** What a function may know of the session that calls it. */
public record FunctionContext(ZoneId zone, Cancellation cancellation, String currentSchema) {
    public FunctionContext(ZoneId zone) {
        this(zone, new Cancellation(), "default");
    }
}

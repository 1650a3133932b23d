package dev.sinter.function;

import java.time.ZoneId;

/** What a function may know of the session that calls it. */
public record FunctionContext(ZoneId zone) {}

package dev.sinter;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Drops the digits below the microsecond from the times in a field, or in every field of a class. SQL's timestamps and
 * intervals cannot hold them, so without this they are an error; {@code Instant.now()} often has them.
 *
 * <pre>{@code
 * record Event(String name, @TruncateToMicros Instant at) {}
 * }</pre>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD, ElementType.FIELD, ElementType.TYPE})
public @interface TruncateToMicros {}

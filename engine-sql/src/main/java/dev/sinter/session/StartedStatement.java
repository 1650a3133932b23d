package dev.sinter.session;

import dev.sinter.command.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave to a caller who reads its rows at once.
 *
 * @param rows the query's rows, if it had to run for its types to be known. The caller must then close them
 */
public record StartedStatement(Outcome outcome, @Nullable GuardedCursor rows) {}

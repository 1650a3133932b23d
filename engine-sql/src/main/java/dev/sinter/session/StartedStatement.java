package dev.sinter.session;

import dev.sinter.command.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave to a caller who reads its rows at once.
 *
 * @param rows the rows of a query that has columns, which has begun to run. The caller must close them
 */
public record StartedStatement(Outcome outcome, @Nullable GuardedCursor rows) {}

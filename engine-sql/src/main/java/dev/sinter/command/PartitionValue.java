package dev.sinter.command;

import dev.sinter.expression.Expression;
import org.jspecify.annotations.Nullable;

/** A column of INSERT's PARTITION clause, with its value unless the query gives that. */
public record PartitionValue(String column, @Nullable Expression value) {}

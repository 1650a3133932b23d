package dev.sinter.connect.client;

import dev.sinter.Column;
import org.jspecify.annotations.Nullable;

/**
 * How a client has asked for rows to be divided. The engine divides its work as it likes, so only
 * {@code spark_partition_id()} tells of this.
 *
 * @param number a whole number whose remainder by {@code count} is a row's partition, or null if rows are dealt in turn
 */
public record Partitioning(int count, @Nullable Column number) {}

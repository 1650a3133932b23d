package dev.sinter.table;

import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column of a snapshot. Proofs may rest on all but {@code distinctCount} and {@code averageBytes}.
 *
 * @param nullCount the number of NULLs
 * @param distinctCount an estimate of the number of different values other than NULL; in a
 *     {@link TableSource#estimate} it may be -1, for unknown
 * @param min no value is less, but after deletions none need be equal; null if no bound is known
 * @param max no value is greater, likewise
 * @param unique true only if no value is NULL or occurs twice
 * @param ascending true only if no value is NULL or less than the one before it
 * @param averageBytes about how long a value is
 */
public record ColumnStatistics(
        long nullCount,
        long distinctCount,
        @Nullable Value min,
        @Nullable Value max,
        boolean unique,
        boolean ascending,
        int averageBytes) {}

package dev.sinter.table;

import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column of a snapshot. All but {@code distinctCount} and {@code averageBytes} is exact.
 *
 * @param nullCount the number of NULLs
 * @param distinctCount an estimate of the number of different values other than NULL; in a
 *     {@link TableSource#estimate} it may be -1, for unknown
 * @param min the least value, or null if there is none or it is not kept
 * @param max the greatest value, likewise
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

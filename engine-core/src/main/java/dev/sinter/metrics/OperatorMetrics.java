package dev.sinter.metrics;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What one operator of a physical plan did. Rows and times are sums over the workers.
 *
 * @param id a number that no other operator of the query has
 * @param name the kind of operator, such as {@code Filter}
 * @param description the operator's whole line in {@code EXPLAIN}, name included, without the mark of its stage
 * @param stage the {@link StageMetrics#id() id} of the stage that it belongs to, if any
 * @param rows the rows that it passed on
 * @param estimatedRows the rows that the optimizer expected, if it made an estimate
 * @param peakMemory the most bytes that it held at one time
 * @param spilledBytes the bytes that it wrote to disk for lack of memory
 * @param times the time of its blocking work by name, such as {@link #BUILD}, {@link #AGGREGATION} and {@link #SORT}
 * @param sourceLines its lines in the {@link StageMetrics#source() source} of its stage, in order
 */
public record OperatorMetrics(
        int id,
        String name,
        String description,
        OptionalInt stage,
        long rows,
        OptionalLong estimatedRows,
        long peakMemory,
        long spilledBytes,
        Map<String, Duration> times,
        List<LineRange> sourceLines,
        List<OperatorMetrics> children) {
    /** The key in {@link #times()} for building a join's table. */
    public static final String BUILD = "build";

    /** The key in {@link #times()} for grouping and aggregating. */
    public static final String AGGREGATION = "aggregation";

    /** The key in {@link #times()} for sorting. */
    public static final String SORT = "sort";

    /** Lines of source, counted from 1, with both ends included. */
    public record LineRange(int first, int last) {}

    public OperatorMetrics {
        times = Collections.unmodifiableMap(new LinkedHashMap<>(times));
        sourceLines = List.copyOf(sourceLines);
        children = List.copyOf(children);
    }
}

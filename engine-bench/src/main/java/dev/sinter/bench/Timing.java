package dev.sinter.bench;

import java.util.Arrays;

/** A query's times in milliseconds. */
public record Timing(String query, double first, double warm) {
    /** The first half of the runs warms the JIT up, and the warm time is the median of the rest. */
    public static Timing of(String query, double[] runs) {
        return new Timing(query, runs[0], median(Arrays.copyOfRange(runs, runs.length / 2, runs.length)));
    }

    static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}

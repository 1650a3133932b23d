package dev.sinter.bench;

import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times a benchmark whose iterations go round some pairs of queries, one query an iteration. */
final class AlternatingRuns {
    private static final int PASSES = 60;

    private AlternatingRuns() {}

    /** The warm times of each pair's first query, and then those of each pair's second. */
    static double[][] warmTimes(ChainedOptionsBuilder benchmark, int pairs) throws RunnerException {
        int queries = 2 * pairs;
        double[] times = new Runner(benchmark
                        .forks(1)
                        .warmupIterations(0)
                        .measurementIterations(queries * PASSES)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle().getBenchmarkResults().stream()
                        .flatMap(fork -> fork.getIterationResults().stream())
                        .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                        .toArray();
        double[][] warm = new double[2][pairs];
        for (int query = 0; query < queries; query++) {
            double[] runs = new double[PASSES];
            for (int pass = 0; pass < PASSES; pass++) {
                runs[pass] = times[pass * queries + query];
            }
            warm[query % 2][query / 2] = Timing.of("", runs).warm();
        }
        return warm;
    }
}

package dev.sinter.bench;

import dev.sinter.bench.workload.BenchmarkQuery;
import dev.sinter.bench.workload.MeasuredEngine;
import dev.sinter.bench.workload.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One workload on one engine, in a fresh JVM that loads the tables once and runs each query several times in a row. */
record Trial(Workload workload, MeasuredEngine engine, double scale, int threads, int runsPerQuery) {
    List<Timing> measure(String... jvmFlags) throws RunnerException {
        double[] times = run(runsPerQuery, jvmFlags);
        List<BenchmarkQuery> queries = workload.queries();
        List<Timing> timings = new ArrayList<>();
        for (int index = 0; index < queries.size(); index++) {
            double[] runs = Arrays.copyOfRange(times, index * runsPerQuery, (index + 1) * runsPerQuery);
            timings.add(Timing.of(queries.get(index).name(), runs));
        }
        return timings;
    }

    /** Takes the queries in turn instead, and gives the total time of each pass through all of them. */
    double[] measurePasses() throws RunnerException {
        double[] times = run(1);
        double[] passes = new double[runsPerQuery];
        for (int index = 0; index < times.length; index++) {
            passes[index / (times.length / runsPerQuery)] += times[index];
        }
        return passes;
    }

    private double[] run(int runsInARow, String... jvmFlags) throws RunnerException {
        System.err.printf(
                "Running %s on %s: scale %s, threads %d %s%n",
                workload, engine.title(), scale, threads, String.join(" ", jvmFlags));
        workload.generateFiles(scale);
        List<BenchmarkQuery> queries = workload.queries();
        Options options = new OptionsBuilder()
                .include(QueryBenchmark.class.getName())
                .param("workload", workload.name())
                .param("engine", engine.name())
                .param("scale", Double.toString(scale))
                .param("threads", Integer.toString(threads))
                .param("runsPerQuery", Integer.toString(runsInARow))
                .forks(1)
                .jvmArgsAppend(jvmFlags)
                .warmupIterations(0)
                .measurementIterations(queries.size() * runsPerQuery)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        double[] times = new Runner(options)
                .runSingle().getBenchmarkResults().stream()
                        .flatMap(fork -> fork.getIterationResults().stream())
                        .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                        .toArray();
        if (times.length != queries.size() * runsPerQuery) {
            throw new RunnerException("The JVM that ran " + engine.title() + " ended before its last query");
        }
        return times;
    }
}

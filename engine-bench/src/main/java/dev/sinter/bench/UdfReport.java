package dev.sinter.bench;

import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Sets registered functions on primitives against the same arithmetic in SQL. */
final class UdfReport {
    private static final int PASSES = 60;

    private UdfReport() {}

    static String render(double scale) throws RunnerException {
        return "### Registered functions, warm (ms)\n\n" + table(scale, false)
                + "\n### Registered functions after other lambdas have run, warm (ms)\n\n" + table(scale, true) + "\n";
    }

    private static String table(double scale, boolean afterOthers) throws RunnerException {
        int queries = 2 * UdfBenchmark.PAIRS.size();
        Options options = new OptionsBuilder()
                .include(UdfBenchmark.class.getName())
                .param("scale", Double.toString(scale))
                .param("afterOthers", Boolean.toString(afterOthers))
                .forks(1)
                .warmupIterations(0)
                .measurementIterations(queries * PASSES)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        double[] times = new Runner(options)
                .runSingle().getBenchmarkResults().stream()
                        .flatMap(fork -> fork.getIterationResults().stream())
                        .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                        .toArray();
        double[][] warm = new double[2][queries / 2];
        for (int query = 0; query < queries; query++) {
            double[] runs = new double[PASSES];
            for (int pass = 0; pass < PASSES; pass++) {
                runs[pass] = times[pass * queries + query];
            }
            warm[query % 2][query / 2] = Timing.of("", runs).warm();
        }
        MarkdownTable table = new MarkdownTable(
                "Function",
                UdfBenchmark.PAIRS.stream().map(UdfBenchmark.Pair::name).toList());
        table.addColumn("SQL", warm[0]);
        table.addColumn("Registered", warm[1]);
        table.addRatio("Cost", "Registered", "SQL");
        return table.render();
    }
}

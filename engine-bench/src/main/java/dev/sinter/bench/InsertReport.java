package dev.sinter.bench;

import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Compares JDBC batches of several sizes with the appender. */
final class InsertReport {
    private static final int RUNS = 5;

    private InsertReport() {}

    static String render(double scale) throws RunnerException {
        int rows = (int) Math.max(1, 1_000_000 * scale);
        MarkdownTable table = new MarkdownTable("Rows in a batch", List.of("All", "10,000", "1,000"));
        double appender = measure("appender", rows, rows);
        table.addColumn("JDBC", new double[] {
            measure("batches", rows, rows), measure("batches", rows, 10_000), measure("batches", rows, 1000)
        });
        table.addColumn("Appender", new double[] {appender, appender, appender});
        table.addRatio("JDBC / appender", "JDBC", "Appender");
        return "\n## Inserting " + rows + " rows (ms)\n\n" + table.render();
    }

    private static double measure(String method, int rows, int batchSize) throws RunnerException {
        System.err.printf("Running %s: %d rows at a time%n", method, batchSize);
        OptionsBuilder options = new OptionsBuilder();
        options.include(InsertBenchmark.class.getName() + "." + method)
                .param("rows", Integer.toString(rows))
                .param("batchSize", Integer.toString(batchSize))
                .forks(1)
                .warmupIterations(RUNS)
                .measurementIterations(RUNS)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        return new Runner(options.build())
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
    }
}

package dev.sinter.bench;

import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs each way of {@link ObjectsBenchmark} in a JVM of its own, and lays their times out as Markdown. */
final class ObjectsReport {
    private static final int RECORDS = 5_000_000;
    private static final int RUNS = 60;
    // A cached query takes milliseconds, so its planning needs many runs to warm up; a load takes seconds.
    private static final int CACHED_RUNS = 300;
    private static final int LOADING_RUNS = 4;

    private ObjectsReport() {}

    static String render(double scale) throws RunnerException {
        int records = (int) Math.max(1, RECORDS * scale);
        MarkdownTable table = new MarkdownTable("Records", List.of(Integer.toString(records)));
        table.addColumn("Parallel Stream", measure("parallelStream", records, RUNS));
        table.addColumn("In place", measure("inPlace", records, RUNS));
        table.addColumn("Cached", measure("cached", records, CACHED_RUNS));
        table.addColumn("Append to DuckDB", measure("duckDb", records, LOADING_RUNS));
        table.addRatio("Stream / in place", "Parallel Stream", "In place");
        table.addRatio("Stream / cached", "Parallel Stream", "Cached");
        table.addRatio("DuckDB / in place", "Append to DuckDB", "In place");
        return "### Objects: filter, group and sum, warm (ms)\n\n" + table.render() + "\n";
    }

    private static double[] measure(String way, int records, int runs) throws RunnerException {
        System.err.println("Running objects: " + way);
        Options options = new OptionsBuilder()
                .include(ObjectsBenchmark.class.getName() + "." + way + "$")
                .param("records", Integer.toString(records))
                .forks(1)
                .warmupIterations(runs / 2)
                .measurementIterations(runs / 2)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        return new double[] {
            new Runner(options).runSingle().getPrimaryResult().getStatistics().getPercentile(50)
        };
    }
}

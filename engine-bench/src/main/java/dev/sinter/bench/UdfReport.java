package dev.sinter.bench;

import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Sets registered functions on primitives against the same arithmetic in SQL. */
final class UdfReport {
    private UdfReport() {}

    static String render(double scale) throws RunnerException {
        return "### Registered functions, warm (ms)\n\n" + table(scale, false)
                + "\n### Registered functions after other lambdas have run, warm (ms)\n\n" + table(scale, true) + "\n";
    }

    private static String table(double scale, boolean afterOthers) throws RunnerException {
        double[][] warm = AlternatingRuns.warmTimes(
                new OptionsBuilder()
                        .include(UdfBenchmark.class.getName())
                        .param("scale", Double.toString(scale))
                        .param("afterOthers", Boolean.toString(afterOthers)),
                UdfBenchmark.PAIRS.size());
        MarkdownTable table = new MarkdownTable(
                "Function",
                UdfBenchmark.PAIRS.stream().map(UdfBenchmark.Pair::name).toList());
        table.addColumn("SQL", warm[0]);
        table.addColumn("Registered", warm[1]);
        table.addRatio("Cost", "Registered", "SQL");
        return table.render();
    }
}

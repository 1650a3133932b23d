package dev.sinter.bench;

import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Sets queries whose operators are counted for a listener against the same queries unobserved. */
final class CountingReport {
    private CountingReport() {}

    static String render(double scale) throws RunnerException {
        double[][] warm = AlternatingRuns.warmTimes(
                new OptionsBuilder().include(CountingBenchmark.class.getName()).param("scale", Double.toString(scale)),
                CountingBenchmark.LOOPS.size());
        MarkdownTable table = new MarkdownTable(
                "Query",
                CountingBenchmark.LOOPS.stream()
                        .map(CountingBenchmark.Loop::name)
                        .toList());
        table.addColumn("Unobserved", warm[0]);
        table.addColumn("Observed", warm[1]);
        table.addRatio("Cost", "Observed", "Unobserved");
        return "### Counting for a listener, warm (ms)\n\n" + table.render() + "\n";
    }
}

package dev.sinter.spark.cluster;

import dev.sinter.bench.MarkdownTable;
import dev.sinter.bench.Timing;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What {@link LocalRun} and {@link ClusterRun} printed, side by side. */
record Comparison(Run local, Run cluster) {
    record Run(long startMilliseconds, List<Measurement> queries) {
        static Run parse(String output) {
            List<String> lines = output.lines().toList();
            return new Run(
                    Long.parseLong(lines.get(0)),
                    lines.stream().skip(1).map(Measurement::parse).toList());
        }

        private double[] times(ToDoubleFunction<Timing> time) {
            return queries.stream().map(Measurement::timing).mapToDouble(time).toArray();
        }

        private List<String> names() {
            return queries.stream().map(query -> query.timing().query()).toList();
        }
    }

    /** The names of the queries whose answers are not the same. */
    List<String> disagreements() {
        return IntStream.range(0, local.queries.size())
                .filter(i -> !local.queries
                        .get(i)
                        .answer()
                        .equals(cluster.queries.get(i).answer()))
                .mapToObj(local.names()::get)
                .toList();
    }

    String render() {
        MarkdownTable table = new MarkdownTable("Query", local.names());
        addColumns(table, "first", Timing::first);
        addColumns(table, "warm", Timing::warm);
        List<String> disagreements = disagreements();
        return table.renderWithGeometricMeans()
                + String.format(
                        Locale.ROOT,
                        "\nThe session was ready after %.1f s locally and %.1f s on the cluster. %s.\n",
                        local.startMilliseconds / 1e3,
                        cluster.startMilliseconds / 1e3,
                        disagreements.isEmpty()
                                ? "All answers were the same"
                                : "The answers differed for " + String.join(", ", disagreements));
    }

    private void addColumns(MarkdownTable table, String kind, ToDoubleFunction<Timing> time) {
        table.addColumn("Local, " + kind, local.times(time));
        table.addColumn("Cluster, " + kind, cluster.times(time));
        table.addRatio("Cluster / local, " + kind, "Cluster, " + kind, "Local, " + kind);
    }
}

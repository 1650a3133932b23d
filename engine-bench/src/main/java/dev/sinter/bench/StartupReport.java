package dev.sinter.bench;

import java.io.IOException;
import java.util.List;

/** Times fresh JVMs from launch to exit for one small query, and small queries in a warm one. */
final class StartupReport {
    private static final int LAUNCHES = 7;
    private static final int WARM_QUERIES = 1000;

    private static final List<Contender> CONTENDERS = List.of(Contender.values());

    private StartupReport() {}

    static String render() throws IOException, InterruptedException {
        double[][] first = new double[CONTENDERS.size()][LAUNCHES];
        double[][] later = new double[CONTENDERS.size()][LAUNCHES];
        for (int launch = 0; launch < LAUNCHES; launch++) {
            for (int i = 0; i < CONTENDERS.size(); i++) {
                long start = System.nanoTime();
                run(CONTENDERS.get(i), 0);
                first[i][launch] = (System.nanoTime() - start) / 1e6;
                later[i][launch] = run(CONTENDERS.get(i), WARM_QUERIES);
            }
        }
        MarkdownTable table = new MarkdownTable("Time", List.of("From launch to exit, one query", "A later query"));
        for (int i = 0; i < CONTENDERS.size(); i++) {
            table.addColumn(CONTENDERS.get(i).title, new double[] {Timing.median(first[i]), Timing.median(later[i])});
        }
        table.addRatio("Sinter / DuckDB", "Sinter", "DuckDB");
        return "### Small queries (ms)\n\n" + table.render() + "\n";
    }

    private static double run(Contender contender, int queries) throws IOException, InterruptedException {
        return Double.parseDouble(contender.launch(SmallQueries.class, List.of(Integer.toString(queries))));
    }
}

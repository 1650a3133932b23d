package dev.sinter.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** Times fresh JVMs from launch to exit for one small query, and small queries in a warm one. */
final class StartupReport {
    private static final int LAUNCHES = 7;
    private static final int WARM_QUERIES = 1000;

    private record Contender(String title, String driver, String url) {}

    private static final List<Contender> CONTENDERS = List.of(
            new Contender("Sinter", "dev.sinter.jdbc.SinterDriver", "jdbc:sinter:"),
            new Contender("DuckDB", "org.duckdb.DuckDBDriver", "jdbc:duckdb:"));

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
            table.addColumn(CONTENDERS.get(i).title(), new double[] {Timing.median(first[i]), Timing.median(later[i])});
        }
        table.addRatio("Sinter / DuckDB", "Sinter", "DuckDB");
        return "### Small queries (ms)\n\n" + table.render() + "\n";
    }

    private static double run(Contender contender, int queries) throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallQueries.class.getName(),
                        contender.driver(),
                        contender.url(),
                        Integer.toString(queries))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (child.waitFor() != 0) {
            throw new IllegalStateException(contender.title() + " failed");
        }
        return Double.parseDouble(printed);
    }
}

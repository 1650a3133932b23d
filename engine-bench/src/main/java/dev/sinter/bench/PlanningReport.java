package dev.sinter.bench;

import dev.sinter.Session;
import dev.sinter.bench.workload.LargeQuery;
import java.util.List;

/** Shows how the time to plan grows with a query's size. The tables are tiny, so running adds next to nothing. */
final class PlanningReport {
    private static final int RUNS = 2;

    private PlanningReport() {}

    static String render() {
        List<LargeQuery> queries = LargeQuery.ALL;
        double[][] times = new double[3][queries.size()];
        try (Session interpreted = open("off");
                Session fused = open("strict")) {
            for (int i = 0; i < queries.size(); i++) {
                LargeQuery query = queries.get(i);
                times[1][i] = best(interpreted, query, query.fullSize(), RUNS);
                times[0][i] = best(interpreted, query, query.fullSize() / 10, RUNS);
                // A second run would find its classes compiled.
                times[2][i] = best(fused, query, query.fullSize(), 1);
            }
        }
        MarkdownTable table = new MarkdownTable(
                "Query",
                queries.stream()
                        .map(query -> query.name() + ": " + query.fullSize())
                        .toList());
        table.addColumn("A tenth", times[0]);
        table.addColumn("Full size", times[1]);
        table.addRatio("Growth", "Full size", "A tenth");
        table.addColumn("Full size, compiled", times[2]);
        return "### Building, planning and running large queries (ms)\n\n" + table.render() + "\n";
    }

    private static Session open(String codegen) {
        Session session = Session.builder().config("codegen", codegen).build();
        LargeQuery.createTables(session);
        return session;
    }

    private static double best(Session session, LargeQuery query, int size, int runs) {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            query.builder().apply(session, size).collectAsList();
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }
}

package dev.sinter.spark.cluster;

import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.bench.Timing;
import dev.sinter.bench.workload.BenchmarkQuery;
import java.util.List;
import java.util.stream.Collectors;

/** A query's times and its answer, which pass from the measured JVM to the report as one line of text. */
record Measurement(Timing timing, String answer) {
    static Measurement take(Session session, BenchmarkQuery query, int runs) {
        double[] times = new double[runs];
        String firstAnswer = "";
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            List<Row> rows = session.sql(query.sql()).collectAsList();
            times[run] = (System.nanoTime() - start) / 1e6;
            // Sorted, because a query's order leaves ties open.
            String answer = rows.stream().map(Row::toString).sorted().collect(Collectors.joining());
            if (run == 0) {
                firstAnswer = answer;
            } else if (!answer.equals(firstAnswer)) {
                throw new IllegalStateException(query.name() + " gave another answer when it was run again");
            }
        }
        return new Measurement(Timing.of(query.name(), times), firstAnswer);
    }

    static Measurement parse(String line) {
        String[] fields = line.split("\t", 4);
        return new Measurement(
                new Timing(fields[0], Double.parseDouble(fields[1]), Double.parseDouble(fields[2])), fields[3]);
    }

    String toLine() {
        return timing.query() + "\t" + timing.first() + "\t" + timing.warm() + "\t" + answer;
    }
}

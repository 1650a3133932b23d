package dev.sinter.spark.cluster;

import dev.sinter.Session;
import dev.sinter.bench.workload.BenchmarkQuery;
import dev.sinter.bench.workload.TpchParquet;
import dev.sinter.bench.workload.Workload;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** The measured program. Its arguments are the tables' folder and the number of runs of each query. */
public final class LocalRun {
    private LocalRun() {}

    public static void main(String[] arguments) {
        try (Session session = Session.create()) {
            measure(session, arguments);
        }
    }

    /** Prints the milliseconds from the JVM's start until it is ready, and then a {@link Measurement} a line. */
    static void measure(Session session, String[] arguments) {
        new TpchParquet(Path.of(arguments[0])).createViews(session);
        System.out.println(ManagementFactory.getRuntimeMXBean().getUptime());
        for (BenchmarkQuery query : Workload.TPCH.queries()) {
            System.out.println(Measurement.take(session, query, Integer.parseInt(arguments[1]))
                    .toLine());
        }
    }
}

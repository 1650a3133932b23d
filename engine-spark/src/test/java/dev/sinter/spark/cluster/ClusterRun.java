package dev.sinter.spark.cluster;

import dev.sinter.Session;
import dev.sinter.spark.SparkSessions;
import org.apache.spark.sql.SparkSession;

/** {@link LocalRun} for {@code spark-submit}: the same program, with its session built on Spark's. */
public final class ClusterRun {
    private ClusterRun() {}

    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        try (Session session = SparkSessions.create(spark)) {
            LocalRun.measure(session, arguments);
        } finally {
            spark.stop();
        }
    }
}

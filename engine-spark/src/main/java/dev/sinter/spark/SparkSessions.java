package dev.sinter.spark;

import dev.sinter.Session;
import dev.sinter.SinterException;
import java.util.Objects;
import org.apache.spark.sql.SparkSession;

/**
 * Builds a {@link Session} that runs on a {@code SparkSession}. The rest of the application stays as it is.
 *
 * <pre>{@code
 * SparkSession spark = SparkSession.builder().master("spark://master:7077").getOrCreate();
 * try (Session session = SparkSessions.builder(spark).config("time_zone", "UTC").build()) {
 *     session.read().parquet("/data/orders").groupBy("country").count().show();
 *     try (Connection connection = session.dataSource().getConnection()) {
 *         // JDBC's queries go to Spark too.
 *     }
 * }
 * }</pre>
 *
 * <p>The {@code SparkSession} stays the application's. Its settings, views and functions are not changed, any number
 * of sessions can share it, and closing one of them cancels that one's jobs and does not stop Spark.
 */
public final class SparkSessions {
    private SparkSessions() {}

    /** A session on Spark with the default settings. */
    public static Session create(SparkSession spark) {
        return builder(spark).build();
    }

    /** As {@link Session#builder()}, for a session on Spark. Spark Connect's sessions are refused. */
    public static Session.Builder builder(SparkSession spark) {
        Objects.requireNonNull(spark, "spark");
        if (!(spark instanceof org.apache.spark.sql.classic.SparkSession classic)) {
            throw SinterException.unsupported("a Spark Connect session; use one that has a SparkContext");
        }
        return Session.builder().runOn(new SparkEngine(classic));
    }
}

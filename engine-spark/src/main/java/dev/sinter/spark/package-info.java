/**
 * Sessions that send their queries and writes to Apache Spark. Applications start at SparkSessions, and need nothing
 * from the packages below this one.
 *
 * <p>A session may have a {@code RemoteEngine}, which names no type of Spark's, and {@code QueryRouting} decides which
 * analyzed plans go to it. A {@code SparkQuery} has a private Spark session, a job group and a thread, while its
 * caller waits and polls for cancellation. {@code Translation} prints the plan, with temporary views and functions for
 * what SQL cannot name, and checks Spark's result types against Sinter's. {@code ChunkStream} then fetches the
 * partitions in rounds. Spark's tables reach the analyzer through an {@code ExternalCatalog}. The module's tests run
 * in the {@code package} phase, against the relocated jar.
 */
@NullMarked
package dev.sinter.spark;

import org.jspecify.annotations.NullMarked;

package dev.sinter.spark;

import dev.sinter.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** The one Spark of the tests' JVM: in local mode, on loopback, with a Hive metastore in a temporary folder. */
public final class LocalSpark {
    private static final SparkSession SPARK = start();

    private LocalSpark() {}

    /** Tests must not stop it, and must undo what they change in it. */
    public static SparkSession spark() {
        return SPARK;
    }

    /** A new session on Spark, in UTC. */
    public static Session session() {
        return builder().build();
    }

    public static Session.Builder builder() {
        return SparkSessions.builder(SPARK).config("time_zone", "UTC");
    }

    /** A new session without Spark, in UTC, to compare with. */
    public static Session localSession() {
        return Session.builder().config("time_zone", "UTC").build();
    }

    private static SparkSession start() {
        Path folder;
        try {
            Files.createDirectories(Path.of("target"));
            folder = Files.createTempDirectory(Path.of("target"), "spark").toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        System.setProperty(
                "derby.stream.error.file", folder.resolve("derby.log").toString());
        return SparkSession.builder()
                .master("local[2]")
                .appName("tests")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.hadoop.fs.faulty.impl", FaultyFileSystem.class.getName())
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .config(
                        "spark.hadoop.hive.exec.scratchdir",
                        folder.resolve("scratch").toString())
                .config(
                        "spark.hadoop.javax.jdo.option.ConnectionURL",
                        "jdbc:derby:memory:" + folder.resolve("metastore") + ";create=true")
                .enableHiveSupport()
                .getOrCreate();
    }
}

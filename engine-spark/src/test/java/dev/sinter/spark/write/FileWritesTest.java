package dev.sinter.spark.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import dev.sinter.spark.BothEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWritesTest {
    private final BothEngines both = new BothEngines();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        both.close();
    }

    /** Every file's content in the order of the names, after its folder and extension. */
    private static List<String> layout(Path root) throws IOException {
        List<String> files = new ArrayList<>();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
                String name = root.relativize(file).toString().replaceAll("-[0-9]{5}-[-0-9a-f]{36}", "");
                files.add(name + Arrays.toString(Files.readAllBytes(file)));
            }
        }
        return files;
    }

    private void assertSameFiles(String name, BiConsumer<Session, Path> write) throws IOException {
        write.accept(both.local, folder.resolve("local/" + name));
        write.accept(both.spark, folder.resolve("spark/" + name));
        assertThat(layout(folder.resolve("spark"))).isNotEmpty().isEqualTo(layout(folder.resolve("local")));
    }

    private String rows(Path path) {
        return both.local.read().parquet(path).orderBy("id").collectAsList().toString();
    }

    @Test
    void theFilesAreThoseOfALocalWrite() throws IOException {
        both.run("CREATE TABLE flat AS " + BothEngines.FLAT);
        assertSameFiles(
                "parquet",
                (session, path) ->
                        session.table("flat").write().partitionBy("b", "day").parquet(path));
        assertSameFiles(
                "csv",
                (session, path) -> session.table("flat")
                        .drop("bytes", "text")
                        .write()
                        .option("header", true)
                        .option("sep", ";")
                        .option("maxRecordsPerFile", 3)
                        .csv(path));
        assertSameFiles(
                "json",
                (session, path) -> session.sql("SELECT id, array(instant) AS a FROM flat")
                        .write()
                        .option("compression", "gzip")
                        .option("timeZone", "Asia/Tokyo")
                        .json(path));
        assertSameFiles(
                "empty",
                (session, path) -> session.table("flat").where("id < 0").write().parquet(path));
        assertSameFiles(
                "one.csv",
                (session, path) -> session.sql("COPY (SELECT id FROM range(999) ORDER BY id DESC) TO '" + path + "'"));
    }

    @Test
    void partsSortInTheQuerysOrder() throws IOException {
        Path path = folder.resolve("out");
        both.spark.sql("SET spark.sql.adaptive.enabled = false");
        both.spark
                .range(0, 3000, 1, 3)
                .selectExpr("-id AS id")
                .orderBy("id")
                .write()
                .parquet(path);
        both.spark.range(1, 3000, 1, 3).write().mode("append").parquet(path);
        assertThat(layout(path)).hasSizeGreaterThan(4);
        assertThat(both.local.read().parquet(path).collectAsList())
                .isEqualTo(both.local.range(-2999, 3000).collectAsList());

        both.spark.range(100).repartition(3).write().mode("overwrite").parquet(path);
        assertThat(layout(path)).hasSize(4);
        both.spark.range(0, 100, 1, 4).coalesce(1).write().mode("overwrite").parquet(path);
        assertThat(layout(path)).hasSize(2);
    }

    @Test
    void everyModeHolds() {
        Path path = folder.resolve("out");
        DataFrame first = both.spark.range(2).selectExpr("id", "id AS p");
        DataFrame second = both.spark.range(7, 8).selectExpr("id", "1 AS p");
        first.write().partitionBy("p").parquet(path);
        assertThat(BothEngines.failure(() -> second.write().parquet(path)).sqlState())
                .isEqualTo("42K04");
        second.write().mode("ignore").parquet(path);
        second.write().mode("append").partitionBy("p").parquet(path);
        assertThat(rows(path)).isEqualTo("[[0,0], [1,1], [7,1]]");
        second.write()
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .partitionBy("p")
                .parquet(path);
        assertThat(rows(path)).isEqualTo("[[0,0], [7,1]]");
        both.spark
                .read()
                .parquet(path)
                .where("id > 0")
                .write()
                .mode("overwrite")
                .parquet(path);
        assertThat(rows(path)).isEqualTo("[[7,1]]");
    }

    @Test
    void aFailedOrCancelledOverwriteLeavesTheOldData() throws IOException {
        Path path = folder.resolve("out");
        both.spark.range(3).write().parquet(path);
        List<String> before = layout(folder);
        DataFrame failing = both.spark.range(0, 20000, 1, 4).selectExpr("1 / (id - 19999) AS id");
        assertThat(BothEngines.failure(() -> failing.write().mode("overwrite").parquet(path))
                        .sqlState())
                .isEqualTo("22012");
        assertThat(layout(folder)).isEqualTo(before);

        both.spark.sql("SET query_timeout = 700ms");
        DataFrame endless = both.spark.range(Long.MAX_VALUE / 2).where("id % 9999 = 0");
        assertThat(BothEngines.failure(() -> endless.write().mode("overwrite").parquet(path))
                        .sqlState())
                .isEqualTo("57014");
        assertThat(layout(folder)).isEqualTo(before);
    }

    @Test
    void statementsCountTheirRowsAndKeepConstraints() throws java.sql.SQLException {
        try (var connection = both.spark.dataSource().getConnection();
                var statement = connection.createStatement()) {
            assertThat(statement.executeUpdate("CREATE TABLE t USING parquet PARTITIONED BY (p) LOCATION '" + folder
                            + "/t' AS SELECT id, id % 2 AS p FROM range(4)"))
                    .isEqualTo(4);
            assertThat(statement.executeUpdate(
                            "INSERT OVERWRITE t PARTITION (p = 1) SELECT id + 10 FROM t WHERE id < 3"))
                    .isEqualTo(3);
        }
        assertThat(rows(folder.resolve("t"))).isEqualTo("[[0,0], [2,0], [10,1], [11,1], [12,1]]");
        both.run("CREATE TABLE n (id BIGINT NOT NULL) USING json LOCATION '" + folder + "/n'");
        both.sameFailure(session -> session.sql("INSERT INTO n SELECT nullif(id, 1) FROM range(3)"));
        both.sameFailure(session -> session.range(1)
                .selectExpr("id", "'' AS p")
                .write()
                .partitionBy("p")
                .csv(folder + "/e"));
    }

    @Test
    void explainShowsTheWriteAboveSparksPlanAndWritesNothing() {
        String statement = "EXPLAIN COPY (SELECT * FROM range(10)) TO '" + folder.resolve("a.csv") + "'";
        assertThat(both.spark.sql(statement).first().getString(0))
                .containsSubsequence("Write a file to csv", "== Runs on Spark");
        assertThat(folder).isEmptyDirectory();
    }
}

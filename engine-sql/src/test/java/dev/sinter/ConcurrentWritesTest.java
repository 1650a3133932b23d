package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The function {@code meet} lets another session's statement commit while the one under test is reading. */
class ConcurrentWritesTest {
    private static final int INCREMENTS = 15;

    private final Session session = Session.create();
    private final Session other = session.newSession();
    private final AtomicReference<Runnable> meanwhile = new AtomicReference<>(() -> {});
    private final AtomicInteger calls = new AtomicInteger();

    @TempDir
    Path root;

    /** A child process, which adds to the number in a file and in a folder. */
    public static void main(String[] arguments) {
        try (Session own = Session.create()) {
            for (int i = 0; i < INCREMENTS; i++) {
                own.sql("COPY (SELECT n + 1 AS n FROM '%1$s/n.csv') TO '%1$s/n.csv' (OVERWRITE)"
                        .formatted(arguments[0]));
                own.sql("INSERT OVERWRITE DIRECTORY '%1$s/n' USING json SELECT n + 1 AS n FROM '%1$s/n'"
                        .formatted(arguments[0]));
            }
        }
    }

    @BeforeEach
    void registerMeet() {
        session.conf().set("threads", "1");
        session.udf().register("meet", (LongUnaryOperator) value -> {
            calls.incrementAndGet();
            meanwhile.getAndSet(() -> {}).run();
            return value;
        });
    }

    @AfterEach
    void close() {
        other.close();
        session.close();
    }

    private String placed(String sql) {
        return sql.replace("$", root.toString().replace('\\', '/'));
    }

    private void run(String script) {
        for (String statement : script.split(";", -1)) {
            session.sql(placed(statement));
        }
    }

    private void race(String script, String winner) {
        meanwhile.set(() -> other.sql(placed(winner)));
        run(script);
    }

    private List<Long> ids(String table) {
        return session.sql(placed("SELECT bigint(id) FROM " + table + " ORDER BY 1")).stream()
                .map(row -> row.getLong(0))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PARTITIONED BY (k)", "USING parquet PARTITIONED BY (k) LOCATION '$/t'"})
    void aRewriteKeepsAnInsertThatCameBetween(String place) {
        for (String rewrite : List.of(
                "INSERT OVERWRITE t SELECT meet(id), k FROM t WHERE id <> 1",
                "INSERT OVERWRITE t SELECT meet(id), k FROM v WHERE id <> 1",
                "INSERT OVERWRITE t PARTITION (k = 0) SELECT meet(id) FROM t WHERE id <> 1",
                "INSERT OVERWRITE t SELECT meet(id), 0 FROM range(10) WHERE id <> 1 AND id IN (SELECT id FROM t)",
                "CACHE TABLE v; INSERT OVERWRITE t SELECT meet(id), k FROM v WHERE id <> 1")) {
            run("CREATE OR REPLACE TABLE t " + place + " AS SELECT id, 0 AS k FROM range(3)");
            run("CREATE OR REPLACE VIEW v AS SELECT * FROM t");
            race(rewrite, "INSERT INTO t VALUES (9, 0)");
            assertThat(ids("t")).as(rewrite).containsExactly(0L, 2L, 9L);
        }
    }

    @Test
    void soDoesReplacingATableByItsOwnRows() {
        run("CREATE TABLE t AS SELECT id FROM range(2)");
        race("CREATE OR REPLACE TABLE t AS SELECT meet(id) AS id FROM t", "INSERT INTO t VALUES (8)");
        meanwhile.set(() -> other.sql("INSERT INTO t VALUES (9)"));
        session.table("t")
                .selectExpr("meet(id) AS id")
                .write()
                .mode("overwrite")
                .saveAsTable("t");
        assertThat(ids("t")).containsExactly(0L, 1L, 8L, 9L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"static", "dynamic"})
    void soDoesAWriterOfAPathThatItReads(String mode) {
        String path = placed("$/t");
        session.sql("SELECT id, 0 AS k FROM range(2)").write().partitionBy("k").parquet(path);
        meanwhile.set(() -> other.sql("SELECT 9L AS id").write().mode("append").parquet(path + "/k=0"));
        session.read()
                .parquet(path)
                .selectExpr("meet(id) AS id", "k")
                .write()
                .mode("overwrite")
                .option("partitionOverwriteMode", mode)
                .partitionBy("k")
                .parquet(path);
        assertThat(ids("'$/t'")).containsExactly(0L, 1L, 9L);
    }

    @Test
    void aCacheThatIsWrittenBackIsLoadedAgainIfItsFilesHaveChanged() {
        String path = placed("$/t");
        session.range(2).write().parquet(path);
        DataFrame cached = session.read().parquet(path).cache();
        assertThat(cached.count()).isEqualTo(2);
        try (Session stranger = Session.create()) {
            stranger.range(9, 10).write().mode("append").parquet(path);
        }
        cached.write().mode("overwrite").parquet(path);
        assertThat(ids("'$/t'")).containsExactly(0L, 1L, 9L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "USING parquet LOCATION '$/t'"})
    void anInsertIfAbsentInsertsOnce(String place) {
        run("CREATE TABLE t " + place + " AS SELECT 1L AS id");
        race(
                "INSERT INTO t SELECT 5 WHERE NOT EXISTS (SELECT 1 FROM t WHERE meet(id) = 5)",
                "INSERT INTO t VALUES (5)");
        assertThat(ids("t")).containsExactly(1L, 5L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "USING parquet LOCATION '$/t'"})
    void anInsertReachesTheTableThatHasItsName(String place) {
        run("CREATE TABLE t " + place + " AS SELECT 1L AS id");
        race("INSERT INTO t SELECT meet(id) FROM range(5, 6)", "CREATE OR REPLACE TABLE t AS SELECT 2L AS id");
        assertThat(ids("t")).containsExactly(2L, 5L);
        assertThatThrownBy(() -> race("INSERT INTO t SELECT meet(id) FROM range(1)", "ALTER TABLE t RENAME TO u"))
                .hasMessageContaining("42P01");
        assertThat(ids("u")).containsExactly(2L, 5L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "USING json LOCATION '$/events'"})
    void aWriteRunsOnceIfOnlyItsSourceChanges(String place) {
        run("CREATE TABLE events " + place + " AS SELECT 1L AS id");
        run("CREATE TABLE totals (id BIGINT) " + place.replace("events", "totals"));
        race("INSERT OVERWRITE totals SELECT meet(count(*)) FROM events", "INSERT INTO events VALUES (2)");
        assertThat(calls).hasValue(1);
        assertThat(ids("totals")).containsExactly(1L);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void twoTablesAreNotSwapped(boolean aIsFiles, boolean bIsFiles) {
        run("CREATE TABLE a " + (aIsFiles ? "USING json LOCATION '$/a'" : "") + " AS SELECT 1L AS id");
        run("CREATE TABLE b " + (bIsFiles ? "USING json LOCATION '$/b'" : "") + " AS SELECT 2L AS id");
        race("INSERT OVERWRITE a SELECT meet(id) FROM b", "INSERT OVERWRITE b SELECT id FROM a");
        assertThat(ids("a")).isEqualTo(ids("b"));
    }

    @Test
    void aTableOfFilesIsLoadedIntoMemoryWithEveryInsert() {
        run("CREATE TABLE t USING parquet LOCATION '$/t' AS SELECT 1L AS id");
        List<CompletableFuture<?>> inserts = new ArrayList<>();
        meanwhile.set(() -> {
            inserts.add(CompletableFuture.runAsync(() -> other.sql("INSERT INTO t VALUES (9)")));
            inserts.get(0)
                    .copy()
                    .completeOnTimeout(null, 300, TimeUnit.MILLISECONDS)
                    .join();
        });
        run("CREATE OR REPLACE TABLE t AS SELECT meet(id) AS id FROM t");
        inserts.get(0).join();
        assertThat(ids("t")).containsExactly(1L, 9L);
    }

    @Test
    void processesLoseNoUpdates() throws Exception {
        run("COPY (SELECT 100 AS n) TO '$/n.csv'; INSERT OVERWRITE DIRECTORY '$/n' USING json SELECT 100 AS n");
        List<Process> children = new ArrayList<>();
        try {
            for (int i = 0; i < 2; i++) {
                children.add(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                ConcurrentWritesTest.class.getName(),
                                placed("$"))
                        .redirectErrorStream(true)
                        .redirectOutput(root.resolve("output" + i).toFile())
                        .start());
            }
            for (int i = 0; i < 2; i++) {
                assertThat(children.get(i).waitFor(5, TimeUnit.MINUTES)).isTrue();
                assertThat(children.get(i).exitValue())
                        .as(Files.readString(root.resolve("output" + i)))
                        .isZero();
            }
        } finally {
            children.forEach(Process::destroyForcibly);
        }
        assertThat(ids("(SELECT n AS id FROM '$/n.csv' UNION ALL SELECT n FROM '$/n')"))
                .containsExactly(100L + 2 * INCREMENTS, 100L + 2 * INCREMENTS);
    }
}

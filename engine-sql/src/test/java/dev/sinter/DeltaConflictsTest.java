package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writers of one Delta table at the same time. */
class DeltaConflictsTest {
    private static final int WRITERS = 3;
    private static final int ROUNDS = 12;

    @TempDir
    Path directory;

    private static DataFrame sql(Session session, Path table, String statement) {
        return session.sql(statement.replace("@", "delta.`" + table + "`"));
    }

    /** {@code meet} has the second statement run and commit while the first is under way. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT INTO @ SELECT meet(id), 1 FROM range(5, 6)      | DELETE FROM @ WHERE n = 1                   | 1 | 2,5
            INSERT INTO @ SELECT meet(id), 1 FROM range(5, 6)      | ALTER TABLE @ SET TBLPROPERTIES (k = 'v')   | 2 | 1,2,5
            INSERT INTO @ SELECT meet(max(n)) + 1, 1 FROM @        | INSERT INTO @ VALUES (7, 2)                 | 2 | 1,2,7,8
            UPDATE @ SET n = meet(n) + 10 WHERE p = 1              | UPDATE @ SET n = n * 3                      | 2 | 6,13
            UPDATE @ SET n = meet(n) + 10 WHERE p = 1              | OPTIMIZE @ ZORDER BY (n)                    | 2 | 2,11
            UPDATE @ SET n = meet(n) + 10 WHERE p = 1              | OPTIMIZE @ WHERE p = 2 ZORDER BY (n)        | 1 | 2,11
            INSERT OVERWRITE @ SELECT meet(id), 1 FROM range(5, 6) | INSERT INTO @ VALUES (7, 2)                 | 2 | 5
            INSERT OVERWRITE @ PARTITION (p = 1) SELECT meet(id) FROM range(5, 6) | INSERT INTO @ VALUES (7, 2)  | 1 | 2,5,7
            INSERT OVERWRITE @ PARTITION (p = 1) SELECT meet(id) FROM range(5, 6) | INSERT INTO @ VALUES (7, 1)  | 2 | 2,5
            """)
    void aStatementRunsAgainOnlyIfItMust(String first, String second, int runs, String values) {
        for (boolean vectors : List.of(false, true)) {
            Path table = directory.resolve("t" + vectors);
            AtomicInteger calls = new AtomicInteger();
            try (Session session = Session.create();
                    Session other = Session.create()) {
                sql(
                        session,
                        table,
                        "CREATE TABLE @ (n BIGINT, p INT) USING delta PARTITIONED BY (p) TBLPROPERTIES ('delta.enableDeletionVectors' = "
                                + vectors + ")");
                sql(session, table, "INSERT INTO @ VALUES (1, 1), (2, 2)");
                session.udf().register("meet", (LongUnaryOperator) value -> {
                    if (calls.getAndIncrement() == 0) {
                        runBeside(() -> sql(other, table, second));
                    }
                    return value;
                });
                sql(session, table, first);
                assertThat(calls).hasValue(runs);
                assertThat(sql(session, table, "SELECT array_join(sort_array(collect_list(n)), ',') FROM @")
                                .first()
                                .getString(0))
                        .isEqualTo(values);
            }
        }
    }

    @Test
    void readingACacheIsReadingTheTable() {
        Path table = directory.resolve("t");
        AtomicInteger calls = new AtomicInteger();
        try (Session session = Session.create();
                Session other = Session.create()) {
            session.sql("CREATE TABLE t USING delta LOCATION '" + table.toUri() + "' AS SELECT 1L AS n");
            session.sql("CACHE TABLE t");
            session.udf().register("meet", (LongUnaryOperator) value -> {
                if (calls.getAndIncrement() == 0) {
                    runBeside(() -> sql(other, table, "INSERT INTO @ VALUES (7)"));
                }
                return value;
            });
            session.sql("INSERT INTO t SELECT meet(max(n)) + 1 FROM t");
            assertThat(session.sql("SELECT max(n) FROM t").first().getLong(0)).isEqualTo(8);
        }
    }

    private static void runBeside(Runnable work) {
        CompletableFuture.runAsync(work, task -> new Thread(task).start()).join();
    }

    @Test
    void processesLoseNoAppendAndNoUpdate() throws Exception {
        Path table = directory.resolve("t");
        List<Callable<Path>> writers = new ArrayList<>();
        for (int i = 1; i <= WRITERS; i++) {
            String writer = Integer.toString(i);
            writers.add(() -> {
                ChildJvm.run(Writer.class, List.of("-Xmx256m", "-XX:TieredStopAtLevel=1"), table.toString(), writer);
                return table;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        try {
            for (Future<Path> writer : threads.invokeAll(writers)) {
                writer.get();
            }
        } finally {
            threads.shutdown();
        }
        try (Session session = Session.create()) {
            Row totals = sql(
                            session,
                            table,
                            "SELECT count(*), count(DISTINCT writer, n), sum(n) FILTER (WHERE writer = 0) FROM @")
                    .first();
            long changes = (long) WRITERS * ROUNDS;
            assertThat(List.of(totals.getLong(0), totals.getLong(1), totals.getLong(2)))
                    .containsExactly(changes + 1, changes + 1, changes);
            assertOnlyCommittedFiles(table, session);
        }
    }

    private static void assertOnlyCommittedFiles(Path table, Session session) throws IOException {
        long committed = session.read()
                .json(table.resolve("_delta_log") + "/*.json")
                .selectExpr("count(DISTINCT add.path)")
                .first()
                .getLong(0);
        try (Stream<Path> files = Files.list(table)) {
            assertThat(files.filter(file -> file.toString().endsWith(".parquet"))
                            .count())
                    .isEqualTo(committed);
        }
    }

    /** Makes the table if it is the first, and then adds rows of its own and counts up a row that all share. */
    static final class Writer {
        public static void main(String[] arguments) {
            Path table = Path.of(arguments[0]);
            try (Session session = Session.create()) {
                sql(
                        session,
                        table,
                        "CREATE TABLE IF NOT EXISTS @ USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = true) AS SELECT 0 AS writer, 0 AS n");
                for (int round = 0; round < ROUNDS; round++) {
                    sql(session, table, "INSERT INTO @ VALUES (" + arguments[1] + ", " + round + ")");
                    sql(session, table, "UPDATE @ SET n = n + 1 WHERE writer = 0");
                    if (round % 4 == 0) {
                        sql(session, table, "OPTIMIZE @");
                    }
                }
            }
        }
    }
}

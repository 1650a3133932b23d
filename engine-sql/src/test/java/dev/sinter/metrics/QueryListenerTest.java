package dev.sinter.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.metrics.QueryMetrics.Outcome;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class QueryListenerTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String ENDLESS = "SELECT id FROM range(1000000000000)";

    private final Session session = Session.create();
    private final Recorder recorder = new Recorder();

    private static final class Recorder implements QueryListener {
        final List<QueryProgress> starts = new CopyOnWriteArrayList<>();
        final List<Double> fractions = new CopyOnWriteArrayList<>();
        final List<QueryMetrics> ends = new CopyOnWriteArrayList<>();
        final Semaphore advances = new Semaphore(0);

        @Override
        public void onStart(QueryProgress start) {
            starts.add(start);
        }

        @Override
        public void onProgress(QueryProgress progress) {
            fractions.add(progress.fraction());
            if (progress.fraction() > 0) {
                advances.release();
            }
        }

        @Override
        public void onEnd(QueryMetrics metrics) {
            ends.add(metrics);
        }
    }

    @BeforeEach
    void listen() {
        session.addListener(recorder);
    }

    @AfterEach
    void close() {
        session.close();
    }

    /** Also checks that each query started once and ended once. */
    private List<QueryMetrics> ends(QueryMonitor monitor) {
        assertThat(monitor.awaitListeners(PATIENCE)).isTrue();
        assertThat(recorder.ends.stream().map(QueryMetrics::id).toList())
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(
                        recorder.starts.stream().map(QueryProgress::id).toList());
        return recorder.ends;
    }

    @Test
    void eachActionIsOneQuery() {
        String query = "SELECT id FROM range(5000) WHERE id % 5 = 0";
        session.addListener(recorder);
        session.sql(query);
        session.sql(query).collect();
        session.sql(query).count();
        session.sql("EXPLAIN ANALYZE " + query).collect();
        assertThat(ends(session))
                .extracting(QueryMetrics::id, QueryMetrics::text, QueryMetrics::outcome, QueryMetrics::rows)
                .containsExactly(
                        tuple(1L, query, Outcome.SUCCEEDED, 1000L),
                        tuple(2L, query, Outcome.SUCCEEDED, 1L),
                        tuple(3L, "EXPLAIN ANALYZE " + query, Outcome.SUCCEEDED, 1000L));
        assertThat(recorder.ends.get(0).operators())
                .extracting(OperatorMetrics::rows)
                .contains(5000L, 1000L);
        assertThat(recorder.ends.get(0).optimizerSteps()).isEmpty();
    }

    @Test
    void eachWriteIsOneQueryAndOtherCommandsAreNone(@TempDir Path folder) {
        session.sql("CREATE TABLE t AS SELECT id FROM range(10)").collect();
        session.sql("FROM t INSERT INTO t SELECT id WHERE id < 2 INSERT INTO t SELECT id WHERE id < 3");
        session.sql("SET threads = 2").collect();
        session.sql("SHOW TABLES").collect();
        session.sql("EXPLAIN SELECT * FROM t").first();
        session.table("t").write().parquet(folder.resolve("t").toString());
        session.sql("DELETE FROM t WHERE id = 0");
        session.sql("CACHE TABLE c AS SELECT * FROM t");
        assertThat(ends(session)).extracting(QueryMetrics::rows).containsExactly(10L, 5L, 15L, 3L, 12L);
        assertThat(recorder.ends)
                .allSatisfy(metrics -> assertThat(metrics.root()).isNotNull());
    }

    @Test
    void aFailureInAnyPhaseIsReported() {
        List<String> statements =
                List.of("SELECT (", "SELECT nothing", "SELECT 1 / id FROM range(3)", "INSERT INTO nowhere VALUES (1)");
        for (String statement : statements) {
            assertThatThrownBy(() -> session.sql(statement).collect()).isNotNull();
        }
        assertThat(ends(session)).extracting(QueryMetrics::text).isEqualTo(statements);
        assertThat(recorder.ends).extracting(QueryMetrics::outcome).containsOnly(Outcome.FAILED);
        assertThat(recorder.ends).extracting("failure.sqlState").containsExactly("42601", "42703", "22012", "42P01");
        assertThat(recorder.ends.get(2).toString()).contains("\nfailed: ");
    }

    @Test
    void aFailureOfTheActionIsTheQuerys() {
        session.conf().set("memory_limit", "2MB");
        assertThatThrownBy(() -> session.range(1_000_000).collect()).hasMessageContaining("collected result");
        assertThatThrownBy(() -> session.range(5).foreach(row -> row.get(9))).hasMessageContaining("foreach");
        assertThat(ends(session)).extracting(QueryMetrics::outcome).containsExactly(Outcome.FAILED, Outcome.FAILED);
    }

    @Test
    void aDeepPlanIsReportedFromASmallStack() {
        String nested =
                "SELECT id FROM (".repeat(150) + "SELECT id FROM range(9)" + ") ORDER BY -id LIMIT 5".repeat(150);
        CompletableFuture.runAsync(
                        () -> {
                            session.sql(nested).collect();
                            session.sql("EXPLAIN ANALYZE " + nested);
                        },
                        work -> new Thread(null, work, "small-stack", 512 << 10).start())
                .join();
        assertThat(ends(session)).hasSize(2).allSatisfy(metrics -> {
            assertThat(metrics.operators()).hasSizeGreaterThan(150);
            assertThat(metrics.rows()).isEqualTo(5);
        });
    }

    @Test
    void aResultThatIsClosedEarlyEnds() {
        try (Stream<Row> rows = session.sql(ENDLESS).stream()) {
            assertThat(rows.findFirst()).isPresent();
        }
        assertThat(ends(session)).extracting(QueryMetrics::outcome).containsExactly(Outcome.CLOSED_EARLY);
    }

    @Test
    void closingTheSessionEndsItsQueriesAndItsThread() throws InterruptedException {
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        session.addListener(metrics -> thread.complete(Thread.currentThread()));
        session.sql(ENDLESS).toLocalIterator().next();
        session.close();
        assertThat(ends(session)).extracting(QueryMetrics::outcome).containsExactly(Outcome.CANCELLED);
        thread.join().join();
        assertThatThrownBy(() -> session.addListener(recorder)).hasMessageContaining("closed");
    }

    @Test
    void progressAdvancesUntilJdbcCancels() throws SQLException {
        try (Connection connection = session.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            QueryMonitor monitor = connection.unwrap(QueryMonitor.class);
            monitor.addListener(recorder);
            CompletableFuture<?> cancelling = CompletableFuture.runAsync(() -> {
                recorder.advances.acquireUninterruptibly(3);
                try {
                    statement.cancel();
                } catch (SQLException e) {
                    throw new IllegalStateException(e);
                }
            });
            assertThatThrownBy(() -> statement.executeQuery("SELECT max(hash(id)) FROM (" + ENDLESS + ")"))
                    .hasMessageContaining("cancelled");
            cancelling.join();
            assertThat(ends(monitor)).extracting(QueryMetrics::outcome).containsExactly(Outcome.CANCELLED);
            assertThat(recorder.fractions).isSorted().allMatch(fraction -> fraction >= 0 && fraction < 1);
        }
    }

    @Test
    void progressLeavesRoomForAStatementsLaterQueries() throws SQLException {
        session.sql("CREATE TABLE t (x bigint)");
        session.sql("CREATE VIEW c AS SELECT 1 AS x");
        session.sql("CREATE VIEW slow AS SELECT max(hash(id)) AS most FROM range(1000000000000)");
        String twice = "FROM range(1000000000000) r INSERT INTO t SELECT 1 LIMIT 1 INSERT INTO t SELECT max(hash(id))";
        assertThat(stalledProgress(twice + " INSERT INTO t SELECT 2 LIMIT 1")).isBetween(0.1, 0.25);
        assertThat(stalledProgress("SELECT * FROM c, slow")).isBetween(0.3, 0.4);
    }

    /** The progress of a statement whose first query ends at once and whose second never does. */
    private double stalledProgress(String sql) throws SQLException {
        Recorder own = new Recorder();
        try (Connection connection = session.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CACHE LAZY TABLE c");
            statement.execute("CACHE LAZY TABLE slow");
            statement.setQueryTimeout(30);
            connection.unwrap(QueryMonitor.class).addListener(own);
            CompletableFuture<?> cancelling = CompletableFuture.runAsync(() -> {
                own.advances.acquireUninterruptibly(3);
                try {
                    statement.cancel();
                } catch (SQLException e) {
                    throw new IllegalStateException(e);
                }
            });
            assertThatThrownBy(() -> statement.execute(sql)).hasMessageContaining("cancelled");
            cancelling.join();
            statement.execute("UNCACHE TABLE c");
            statement.execute("UNCACHE TABLE slow");
        }
        return own.fractions.get(own.fractions.size() - 1);
    }

    @Test
    void jdbcReportsStatementsAndBatchesButNoMetadata() throws SQLException {
        session.sql("CREATE TABLE t (x int)");
        session.removeListener(recorder);
        ends(session).clear();
        recorder.starts.clear();
        try (Connection connection = session.dataSource().getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
                Statement statement = connection.createStatement()) {
            QueryMonitor monitor = connection.unwrap(QueryMonitor.class);
            monitor.addListener(recorder);
            connection.getMetaData().getTables(null, null, "%", null).close();
            for (int i = 0; i < 100; i++) {
                insert.setInt(1, i);
                insert.addBatch();
            }
            insert.executeBatch();
            try (ResultSet rows = statement.executeQuery("SELECT count(*) FROM t")) {
                assertThat(rows.next()).isTrue();
            }
            assertThat(ends(monitor))
                    .extracting(QueryMetrics::text, QueryMetrics::outcome, QueryMetrics::rows)
                    .containsExactly(
                            tuple("INSERT INTO t VALUES (?)", Outcome.SUCCEEDED, 100L),
                            tuple("SELECT count(*) FROM t", Outcome.SUCCEEDED, 1L));
        }
    }

    @Test
    void aListenerThatBlocksOrThrowsHarmsNothing() {
        Semaphore gate = new Semaphore(0);
        session.removeListener(recorder);
        session.addListener(metrics -> {
            gate.acquireUninterruptibly();
            throw new AssertionError("thrown by a listener");
        });
        session.addListener(recorder);
        assertThat(session.range(3).count()).isEqualTo(3);
        assertThat(session.range(4).count()).isEqualTo(4);
        assertThat(session.awaitListeners(Duration.ZERO)).isFalse();
        gate.release(2);
        assertThat(ends(session)).hasSize(2);
    }

    @Test
    void aListenerFarBehindMissesWholeQueries() {
        Semaphore gate = new Semaphore(0);
        QueryListener blocked = metrics -> gate.acquireUninterruptibly();
        session.addListener(blocked);
        session.sql("CREATE TABLE t (x int)");
        session.removeListener(blocked);
        for (int i = 0; i < 5200; i++) {
            session.sql("DELETE FROM t");
        }
        gate.release();
        assertThat(ends(session)).hasSizeBetween(4990, 5010);
    }

    @Test
    void aListenersOwnQueriesAreNotReported() {
        session.sql("CREATE TABLE log (n bigint)");
        ends(session);
        QueryListener logging = metrics -> session.sql("INSERT INTO log VALUES (?)", metrics.rows());
        session.addListener(logging);
        session.range(6).collect();
        assertThat(ends(session)).hasSize(2);
        session.removeListener(logging);
        session.removeListener(recorder);
        assertThat(session.table("log").collectAsList())
                .extracting(row -> row.getLong(0))
                .containsExactly(6L);
        assertThat(ends(session)).hasSize(2);
    }

    @Test
    void concurrentQueriesKeepTheirOwnMetrics() {
        IntStream.range(0, 40)
                .parallel()
                .forEach(n -> session.sql("SELECT * FROM range(" + n + ")").collect());
        assertThat(ends(session))
                .hasSize(40)
                .allSatisfy(metrics -> assertThat(metrics.text()).endsWith("(" + metrics.rows() + ")"));
    }
}

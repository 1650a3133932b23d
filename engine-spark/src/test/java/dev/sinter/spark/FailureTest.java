package dev.sinter.spark;

import static dev.sinter.spark.BothEngines.failure;
import static dev.sinter.spark.BothEngines.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.SinterException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
    private static final String ENDLESS = "SELECT max(id % 7) FROM range(1000000000000000)";

    private final Session session = LocalSpark.session();
    private final JobLog log = new JobLog();

    @AfterEach
    void close() {
        session.close();
        try (log) {
            log.awaitIdle();
        } finally {
            LocalSpark.spark().sparkContext().cancelAllJobs();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 / 0",
                "sum(1 / id)",
                "CAST('x' || id AS INT)",
                "9223372036854775807 + (id + 1)",
                "CAST(id + 1000 AS DECIMAL(2, 0))",
                "array(1)[id + 5]",
                "make_date(2023, 2, CAST(id AS INT) + 30)",
                "to_timestamp('x' || id, 'yyyy')",
                "raise_error('no ' || id)",
                "(SELECT id FROM range(2))",
                "map(nullif(id, 0), 1)"
            })
    void errorsKeepTheirSqlState(String expression) {
        String sql = "SELECT " + expression + " FROM range(2)";
        try (Session local = LocalSpark.localSession()) {
            SinterException remote = failure(session, sql);
            assertThat(remote.sqlState()).isEqualTo(failure(local, sql).sqlState());
            assertThat(remote.reason()).doesNotContain("Job aborted", "SQLSTATE", "spark.sql.ansi", "== SQL");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INTERVAL '106751991' DAY * (id + 2)",
                "INTERVAL '1' DAY / double('NaN')",
                "timestamp_seconds(0.1234567)",
                "'a' RLIKE '(' || id",
                "format_string('%d', 'x' || id)",
                "sequence(1, 5, -1 - id)",
                "to_number('x' || id, '99')"
            })
    void aBadValueIsADataErrorWhateverSparkCallsIt(String expression) {
        assertThat(failure(session, "SELECT " + expression + " FROM range(2)").sqlState())
                .startsWith("22");
    }

    @Test
    void aFaultyQueryNeverReachesSpark() {
        assertThat(failure(session, "SELECT nope FROM range(1)").origin()).isNotNull();
        assertThat(log.jobs()).isEmpty();
    }

    @Test
    void anOptimizerRuleIsRefusedByName() {
        session.addOptimizerRule("tenants", plan -> plan);
        SinterException refusal = failure(session, "SELECT * FROM range(1)");
        assertThat(refusal.sqlState()).isEqualTo("0A000");
        assertThat(refusal.reason()).contains("tenants");
        assertThat(log.jobs()).isEmpty();
    }

    private CompletableFuture<Void> onceRunning(Runnable action) {
        return CompletableFuture.runAsync(() -> {
            log.awaitTask();
            action.run();
        });
    }

    @Test
    void aTimeoutStopsTheJobEvenBeforeItIsSubmitted() {
        Set<Thread> earlier = Thread.getAllStackTraces().keySet();
        for (String timeout : List.of("500ms", "2ms", "10ms", "20ms")) {
            session.conf().set("query_timeout", timeout);
            assertThat(failure(session, ENDLESS).sqlState()).isEqualTo("57014");
            JobLog.await(() -> Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().equals("sinter-spark-query") && !earlier.contains(thread)));
            log.awaitIdle();
        }
        session.conf().set("query_timeout", "0");
        assertThat(rows(session, "SELECT count(*) FROM range(3)")).containsExactly("[3]");
    }

    @Test
    void closingTheSessionStopsItsJobsAndNotSpark() {
        onceRunning(session::close);
        assertThat(failure(session, ENDLESS).sqlState()).isEqualTo("57014");
        log.awaitIdle();
        assertThat(LocalSpark.spark().range(3).count()).isEqualTo(3);
    }

    @Test
    void anInterruptStopsTheJob() {
        onceRunning(Thread.currentThread()::interrupt);
        assertThat(failure(session, ENDLESS).sqlState()).isEqualTo("57014");
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aJobThatSparkCancelsIsACancelledQuery() {
        onceRunning(LocalSpark.spark().sparkContext()::cancelAllJobs);
        assertThat(failure(session, ENDLESS).sqlState()).isEqualTo("57014");
    }

    @Test
    void jdbcCancelsTheJob() throws Exception {
        try (Connection connection = session.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            onceRunning(() -> {
                try {
                    statement.cancel();
                } catch (SQLException e) {
                    throw new AssertionError(e);
                }
            });
            assertThatThrownBy(() -> statement.executeQuery(ENDLESS).next())
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
            log.awaitIdle();
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery(ENDLESS).next()).hasMessageContaining("timeout");
        }
    }
}

package dev.sinter.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.metrics.QueryMetrics.Phase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainAnalyzeTest {
    private static final String REPORT =
            "SELECT a.k, count(*) FROM t a JOIN t b ON a.id = b.id WHERE b.id % 2 = 0 GROUP BY a.k ORDER BY 2, 1";

    private final Session session = Session.create();

    @BeforeEach
    void createTable() {
        session.sql("CREATE TABLE t AS SELECT id, id % 7 AS k FROM range(20000)");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private String analyze(String statement) {
        return session.sql("EXPLAIN ANALYZE " + statement).first().getString(0);
    }

    @Test
    void theTextHasOperatorsStagesAndPhases() {
        assertThat(analyze(REPORT)).containsPattern("\\*\\(1\\) pipeline .*, rows in steps 20,000\n");
        session.conf().set("codegen", "strict");
        assertThat(analyze(REPORT))
                .contains("== Physical Plan ==", "rows 10,000 (estimated ", "peak memory ")
                .contains("build time ", "aggregation time ", "sort time ")
                .containsPattern("\\*\\(\\d\\) pipeline .*, generation .*, compile .*, largest method [\\d,]+ bytes")
                .containsPattern(
                        "(?s)parsing .*analysis .*optimization .*planning .*code generation .*execution .*total ")
                .contains("== Result ==\nrows 7, ");
    }

    @Test
    void theMetricsHaveTheTextAndEveryPhase() {
        session.conf().set("codegen", "strict");
        QueryMetrics metrics = session.sql(REPORT).explainAnalyze();
        assertThat(metrics.text()).isEqualTo(REPORT);
        assertThat(metrics.outcome()).isEqualTo(QueryMetrics.Outcome.SUCCEEDED);
        assertThat(metrics.rows()).isEqualTo(7);
        assertThat(metrics.peakMemory()).isPositive();
        assertThat(metrics.phases())
                .hasSize(6)
                .allSatisfy((phase, time) -> assertThat(time).isPositive());
    }

    @Test
    void aQueryWithoutSqlIsAnalyzedButNotParsed() {
        QueryMetrics metrics = session.table("t").groupBy("k").count().explainAnalyze();
        assertThat(metrics.text()).isEmpty();
        assertThat(metrics.time(Phase.PARSING)).isZero();
        assertThat(metrics.time(Phase.ANALYSIS)).isPositive();
    }

    @Test
    void saysWhyAStageWasNotCompiled() {
        assertThat(analyze("SELECT id + rand() FROM range(3)")).containsPattern("interpreted: .*small");
        session.conf().set("huge_method_limit", "10");
        assertThat(analyze("SELECT k + rand() FROM t")).containsPattern("fallback: .*huge_method_limit");
    }

    @Test
    void showsSpills() {
        session.conf().set("spill_threshold", "0");
        assertThat(analyze("SELECT * FROM t ORDER BY k, id DESC")).containsPattern("spilled [\\d.]+ KiB, sort time");
    }

    @Test
    void writesReallyRun(@TempDir Path folder) throws Exception {
        assertThat(analyze("CREATE TABLE u AS SELECT * FROM t WHERE k = 0")).contains("== Result ==\nrows 2,858,");
        assertThat(analyze("INSERT INTO u VALUES (-1, -1)")).contains("== Result ==\nrows 1,");
        assertThat(analyze("DELETE FROM u WHERE id > 0")).contains("== Result ==\nrows 2,857,");
        Path file = folder.resolve("u.csv");
        assertThat(analyze("COPY u TO '" + file.toUri() + "'")).contains("== Physical Plan ==", "\nrows 2,");
        assertThat(Files.readAllLines(file)).containsExactly("id,k", "0,0", "-1,-1");
    }

    @Test
    void theQueriesOfOneStatementHaveDistinctNumbers() {
        session.sql("CACHE LAZY TABLE sums AS SELECT k, sum(id) AS total FROM t GROUP BY k");
        QueryMetrics metrics = session.sql("SELECT max(total) + (SELECT min(id + k) FROM t) FROM sums")
                .explainAnalyze();
        assertThat(metrics.subqueries()).hasSize(2);
        assertThat(metrics.operators()).extracting(OperatorMetrics::id).doesNotHaveDuplicates();
        List<Integer> stages = metrics.stages().stream().map(StageMetrics::id).toList();
        assertThat(stages)
                .doesNotHaveDuplicates()
                .hasSameElementsAs(metrics.operators().stream()
                        .flatMap(operator -> operator.stage().stream().boxed())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP TABLE t", "SET threads = 1", "EXPLAIN ANALYZE DELETE FROM t", "SHOW TABLES"})
    void otherStatementsAreRefusedAndDoNotRun(String statement) {
        assertThatThrownBy(() -> analyze(statement))
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo("0A000"));
        assertThat(session.table("t").count()).isEqualTo(20000);
    }

    @Test
    void aFailureIsTheQuerysOwn() {
        assertThatThrownBy(() -> analyze("SELECT 1 / k FROM t"))
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo("22012"));
    }

    @Test
    void jdbcTakesParametersAndKnowsAWrite() throws SQLException {
        try (Connection connection = session.dataSource().getConnection();
                PreparedStatement query = connection.prepareStatement("explain analyze SELECT * FROM t WHERE id < ?");
                PreparedStatement write = connection.prepareStatement("EXPLAIN ANALYZE DELETE FROM t");
                Statement plain = connection.createStatement()) {
            query.setInt(1, 12);
            assertThat(query.getMetaData().getColumnLabel(1)).isEqualTo("plan");
            write.getMetaData();
            assertThatThrownBy(() -> plain.executeUpdate("EXPLAIN ANALYZE DELETE FROM t"))
                    .hasMessageContaining("query");
            connection.setReadOnly(true);
            assertThatThrownBy(write::execute).hasMessageContaining("read-only");
            try (ResultSet rows = query.executeQuery()) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getString("plan")).contains("== Result ==\nrows 12,");
            }
        }
        assertThat(session.table("t").count()).isEqualTo(20000);
    }

    @Test
    void askingJdbcForTheColumnsRunsNothing() throws SQLException {
        try (Connection connection = session.dataSource().getConnection();
                PreparedStatement query = connection.prepareStatement("EXPLAIN ANALYZE SELECT 1 / k FROM t")) {
            assertThat(query.getMetaData().getColumnLabel(1)).isEqualTo("plan");
        }
    }

    @Test
    void usersTextCannotSteerATerminal() {
        String text = analyze("SELECT k + 1 AS `a\u001b[2J\nb\u202e` FROM t WHERE string(k) <> '\u0007\r\u009b'");
        assertThat(text.replace('\n', ' ')).doesNotContainPattern("[\\p{Cc}\\u202e]");
        assertThat(text).contains("a [2J b");
    }

    @Test
    void eachOptimizerStepChangesThePlan() {
        List<OptimizerStep> steps = session.sql(REPORT).explainAnalyze().optimizerSteps();
        assertThat(steps)
                .extracting(OptimizerStep::rule)
                .contains("PushDownPredicates")
                .doesNotContain("FlattenUnions");
        for (int i = 0; i < steps.size(); i++) {
            assertThat(steps.get(i).after()).isNotEqualTo(steps.get(i).before());
            if (i > 0) {
                assertThat(steps.get(i).before()).isEqualTo(steps.get(i - 1).after());
            }
        }
    }

    @Test
    void theStepsOfAHugePlanAreCut() {
        String union = String.join(" UNION ALL ", Collections.nCopies(250, "SELECT id + (1 + 1) FROM range(1)"));
        QueryMetrics metrics = session.sql(union).explainAnalyze();
        assertThat(metrics.rows()).isEqualTo(250);
        assertThat(metrics.optimizerSteps()).isNotEmpty().allSatisfy(step -> {
            assertThat(step.after()).hasSizeLessThan(60_000).endsWith(" more lines\n");
        });
    }

    @Test
    void theSessionAddsUpItsCodeGeneration() {
        try (Session fresh = session.newSession()) {
            fresh.conf().set("codegen", "strict");
            assertThat(fresh.codegenMetrics()).isEqualTo(new CodegenMetrics(Duration.ZERO, Duration.ZERO, 0, 0));
            String query = "SELECT id * k - k * k * id + k FROM t";
            fresh.sql(query).collect();
            CodegenMetrics first = fresh.codegenMetrics();
            fresh.sql(query).collect();
            CodegenMetrics second = fresh.codegenMetrics();
            assertThat(first.compilations() + first.cacheHits()).isPositive();
            assertThat(second.compilations()).isEqualTo(first.compilations());
            assertThat(second.cacheHits()).isGreaterThan(first.cacheHits());
            assertThat(second.totalTime()).isGreaterThan(first.totalTime());
        }
    }

    @Test
    void generatedSourceIsLoggedAtDebug() {
        Logger log = Logger.getLogger("dev.sinter.codegen");
        List<LogRecord> records = new CopyOnWriteArrayList<>();
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord record) {
                records.add(record);
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        log.addHandler(handler);
        session.conf().set("codegen", "strict");
        try {
            session.sql("SELECT k + 2 FROM t").collect();
            assertThat(records).isEmpty();
            log.setLevel(Level.FINE);
            String source = session.sql("SELECT k + 2 FROM t")
                    .explainAnalyze()
                    .stages()
                    .get(0)
                    .source();
            assertThat(records).singleElement().satisfies(record -> {
                assertThat(record.getLevel()).isEqualTo(Level.FINE);
                assertThat(record.getMessage()).contains("processNext").endsWith(source);
            });
        } finally {
            log.setLevel(null);
            log.removeHandler(handler);
        }
    }
}

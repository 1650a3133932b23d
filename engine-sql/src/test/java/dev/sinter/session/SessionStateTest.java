package dev.sinter.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.corpus.Answer;
import dev.sinter.execution.ResultCursor;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SessionStateTest {
    private final SessionState session = new SessionState(Map.of("threads", "2"));

    @AfterEach
    void close() {
        session.close();
    }

    private List<String> rows(String script) {
        return Answer.of(session, script).rows();
    }

    private String stateOf(String script) {
        return assertThrows(SinterException.class, () -> rows(script)).sqlState();
    }

    @Test
    void explainGivesOneRowWithSparksSections() {
        Answer simple = Answer.of(session, "EXPLAIN SELECT id + 1 FROM range(9)");
        assertThat(simple.names()).isEqualTo("plan");
        assertThat(simple.rows())
                .singleElement()
                .asString()
                .startsWith("== Physical Plan ==\n")
                .contains("*(1)");
        assertThat(rows("EXPLAIN EXTENDED SELECT id AS n FROM range(9)").get(0))
                .containsSubsequence(
                        "== Parsed Logical Plan ==\n",
                        "\n\n== Analyzed Logical Plan ==\nn: bigint\n",
                        "\n\n== Optimized Logical Plan ==\n",
                        "\n\n== Physical Plan ==\n");
        assertThat(rows("EXPLAIN CODEGEN SELECT id + 1 FROM range(9)").get(0)).contains("BufferedRowIterator");
    }

    @Test
    void aPlanMadeBeforeAnInsertReadsNoStaleCache() {
        rows("CREATE TABLE t AS SELECT 1 AS n; CACHE TABLE total AS SELECT sum(n) AS s FROM t");
        LogicalPlan early = session.parseAndRun("SELECT s FROM total", new Cancellation());
        rows("INSERT INTO t VALUES (2)");
        assertThat(Answer.of(session, early).rows()).containsExactly("3");
    }

    @Test
    void aCacheIsNotLoadedAgainWhileItsInputsStand() {
        rows("CREATE TABLE t AS SELECT 1 AS n; CACHE TABLE copy AS SELECT n FROM t");
        Table cache = session.catalog().get(List.of("copy")).cache();
        TableSource before = cache.snapshot();
        rows("CREATE TABLE other AS SELECT * FROM copy; INSERT INTO other VALUES (2)");
        assertThat(session.catalog().get(List.of("copy")).cache().snapshot()).isSameAs(before);
    }

    @Test
    void aCancelledInsertChangesNothing() {
        rows("CREATE TABLE t (n bigint)");
        Cancellation cancelled = new Cancellation();
        cancelled.cancel();
        assertThatThrownBy(() -> session.parseAndRun("INSERT INTO t SELECT * FROM range(100000)", cancelled))
                .hasMessageContaining("57014");
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    void aFailedCursorKeepsFailing() {
        LogicalPlan plan = session.parseAndRun("SELECT 1 / id FROM range(3)", new Cancellation());
        try (ResultCursor cursor = session.execute(plan, new Cancellation())) {
            assertThatThrownBy(cursor::next).hasMessageContaining("22012");
            assertThatThrownBy(cursor::next).hasMessageContaining("22012");
        }
    }

    @Test
    void aTreeTooDeepForTheStackIsALimitAndTheSessionLivesOn() {
        assertThat(stateOf("SELECT id" + " - id".repeat(200_000) + " FROM range(1)"))
                .isEqualTo("54001");
        assertThat(rows("SELECT 1")).containsExactly("1");
    }

    @Test
    void resetReturnsToTheSessionsOwnSettings() {
        assertThat(rows("SET threads = 7; RESET; SET"))
                .contains("threads | 2", "codegen | on")
                .hasSameSizeAs(session.settings().toMap().keySet());
    }

    @Test
    void aClosedSessionRefusesStatements() {
        session.close();
        assertThat(stateOf("SELECT 1")).isEqualTo("08003");
    }
}

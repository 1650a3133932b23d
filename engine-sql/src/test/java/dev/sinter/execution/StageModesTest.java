package dev.sinter.execution;

import static dev.sinter.metrics.StageMetrics.Mode.COMPILED;
import static dev.sinter.metrics.StageMetrics.Mode.INTERPRETED;
import static dev.sinter.metrics.StageMetrics.Mode.VECTORIZED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.metrics.StageMetrics;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All sessions share the accounts by which stages are compiled, so each test has functions that no other puts together. */
class StageModesTest {
    @AutoClose
    private final Session session = Session.builder().config("threads", "2").build();

    @Test
    void aNewStageRunsInSteps() {
        StageMetrics stage =
                stages("SELECT id * 3 - id % 5 + id FROM range(100000)").get(0);

        assertThat(stage.mode()).isEqualTo(VECTORIZED);
        assertThat(stage.inputRows()).isEqualTo(100_000);
        assertThat(stage.vectorizedRows()).isEqualTo(100_000);
        assertThat(stage.source()).isEmpty();
    }

    @Test
    void aLongStageIsFusedOnTheWayAndStartsFusedNextTime() {
        String query =
                "SELECT id % 3 AS k, count(*), sum(abs(id % 7) % 5), max(id) FROM range(12000000) GROUP BY k ORDER BY k";

        StageMetrics first = stages(query).get(0);
        StageMetrics second = stages(query).get(0);

        assertThat(first.mode()).isEqualTo(COMPILED);
        assertThat(first.inputRows()).isEqualTo(12_000_000);
        assertThat(first.vectorizedRows()).isBetween(1L, 11_000_000L);
        assertThat(second.mode()).isEqualTo(COMPILED);
        assertThat(second.vectorizedRows()).isZero();
    }

    @Test
    void whatAWorkerHeldBackIsNotLostWhenItMoves() {
        String query = "SELECT count(*), sum(n), min(n) FROM (SELECT abs(id % 1000) % 999 % 998, count(*) AS n"
                + " FROM range(12000000) GROUP BY 1)";

        assertThat(session.sql(query).first().toString()).isEqualTo("[998,12000000,12000]");
    }

    @Test
    void aShortStageThatIsRepeatedEndsUpFused() {
        String query = "SELECT max(abs(id % 11) % 7 % 3 + 1) FROM range(100000)";
        assertThat(modes(query)).doesNotContain(COMPILED);

        int runs = 0;
        while (runs < 200 && !modes(query).contains(COMPILED)) {
            runs++;
        }

        assertThat(runs).isBetween(2, 199);
    }

    @Test
    void aStageThatCannotRunInStepsIsInterpretedUpToAThousandRows() {
        assertThat(modes("SELECT id + rand() FROM range(1000)")).containsExactly(INTERPRETED);
        assertThat(modes("SELECT id + rand() FROM range(1001)")).containsExactly(COMPILED);
    }

    @Test
    void aStageAboveAnExchangeGoesByTheRowsThatCame() {
        String grouped = "SELECT hash(id % ?), count(*) + rand() FROM range(200000) GROUP BY 1";

        assertThat(modes(grouped.replace("?", "7"))).last().isEqualTo(INTERPRETED);
        assertThat(modes(grouped.replace("?", "7000"))).last().isEqualTo(COMPILED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT max(a.id % (b.id + 1)) FROM range(5000) a, range(5000) b",
                "SELECT max(x) FROM range(2) LATERAL VIEW explode(sequence(id, 5000)) AS x",
                "SELECT aggregate(sequence(id, 5000), 0L, (a, b) -> a + b) FROM range(2)"
            })
    void fewRowsThatMakeMuchWorkAreCompiled(String query) {
        assertThat(modes(query)).contains(COMPILED);
    }

    @Test
    void aLimitSparesTheRowsAfterItsLast() {
        assertThat(session.sql("SELECT 10 DIV (5 - id) FROM range(100000) LIMIT 5")
                        .collectAsList())
                .hasSize(5);
        assertThat(session.sql("SELECT id FROM range(100000) WHERE 10 DIV (5 - id) > 0 LIMIT 5")
                        .collectAsList())
                .hasSize(5);
    }

    @Test
    void strictCompilesEveryStage() {
        session.sql("SET codegen = strict");

        assertThat(modes("SELECT id + 1 FROM range(1)")).containsExactly(COMPILED);
    }

    @Test
    void aSmallQueryCompilesNothing() {
        String query = "SELECT sum(v) FROM VALUES (1, 2), (1, 3) t(k, v) JOIN range(5) ON k = id GROUP BY k ORDER BY k";

        assertThat(session.sql(query).first().getLong(0)).isEqualTo(5);
        assertThat(session.codegenMetrics().compilations()
                        + session.codegenMetrics().cacheHits())
                .isZero();
    }

    private List<StageMetrics> stages(String query) {
        return session.sql(query).explainAnalyze().stages();
    }

    private List<StageMetrics.Mode> modes(String query) {
        return stages(query).stream().map(StageMetrics::mode).toList();
    }
}

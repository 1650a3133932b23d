package dev.sinter.execution;

import static dev.sinter.metrics.StageMetrics.Mode.COMPILED;
import static dev.sinter.metrics.StageMetrics.Mode.INTERPRETED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.metrics.StageMetrics;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmallStagesTest {
    @AutoClose
    private final Session session = Session.create();

    @Test
    void theLimitIsAThousandRows() {
        assertThat(modes("SELECT id + 1 FROM range(1000)")).containsExactly(INTERPRETED);
        assertThat(modes("SELECT id + 1 FROM range(1001)")).containsExactly(COMPILED);
    }

    @Test
    void aStageAboveAnExchangeGoesByTheRowsThatCame() {
        String grouped = "SELECT hash(id % ?), count(*) FROM range(200000) GROUP BY 1";
        assertThat(modes(grouped.replace("?", "7"))).containsExactly(COMPILED, INTERPRETED);
        assertThat(modes(grouped.replace("?", "7000"))).containsExactly(COMPILED, COMPILED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT max(a.id * b.id) FROM range(500) a, range(500) b",
                "SELECT max(a.id * b.id) FROM range(500) a JOIN range(500) b ON a.id % 2 = b.id % 2",
                "SELECT max(x) FROM range(2) LATERAL VIEW explode(sequence(id, 5000)) AS x",
                "SELECT aggregate(sequence(id, 5000), 0L, (a, b) -> a + b) FROM range(2)"
            })
    void fewRowsThatMakeMuchWorkAreCompiled(String query) {
        assertThat(modes(query)).contains(COMPILED);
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

    private List<StageMetrics.Mode> modes(String query) {
        return session.sql(query).explainAnalyze().stages().stream()
                .map(StageMetrics::mode)
                .toList();
    }
}

package dev.sinter.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Cancellation;
import dev.sinter.corpus.Answer;
import dev.sinter.corpus.RowByRowScans;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MinimalOptimizerTest {
    private static final String QUERY =
            "SELECT * FROM (SELECT id FROM range(3) ORDER BY id DESC) WHERE id > 0 ORDER BY id";

    @Test
    void theOracleForScansPushesNothingIntoThem() {
        String query = "SELECT * FROM t a JOIN t b ON a.id = b.id WHERE a.id > 5";
        try (SessionState oracle = new SessionState(Map.of(), RowByRowScans::optimizer);
                SessionState ordinary = new SessionState(Map.of("codegen", "off"))) {
            for (SessionState session : List.of(oracle, ordinary)) {
                Answer.of(session, "CREATE TABLE t AS SELECT id FROM range(100)");
            }
            assertThat(physicalPlan(oracle, query)).doesNotContain("PushedFilters", "RuntimeFilters");
            assertThat(physicalPlan(ordinary, query)).contains("PushedFilters", "RuntimeFilters");
        }
    }

    @Test
    void keepsANeedlessSortInTheQueryAndInItsSubqueries() {
        try (SessionState minimal = new SessionState(Map.of(), Optimizer::minimal);
                SessionState full = new SessionState(Map.of())) {
            for (String query : List.of(QUERY, "SELECT (" + QUERY + " LIMIT 1)")) {
                assertThat(physicalPlan(minimal, query)).contains("DESC");
                assertThat(physicalPlan(full, query)).doesNotContain("DESC");
            }
        }
    }

    private static String physicalPlan(SessionState session, String query) {
        LogicalPlan plan = session.parseAndRun(query, new Cancellation());
        return session.explain(plan, "simple");
    }
}

package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many queries here would run for days, so the timeout only turns a hang into a failure. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
    private static final String ENDLESS = "range(1000000000000000)";

    @AutoClose
    private final Queries queries = new Queries();

    static List<String> endlessQueries() {
        return List.of(
                "SELECT max(id % 7) FROM " + ENDLESS,
                "SELECT id FROM " + ENDLESS + " WHERE id % 7 = 8 LIMIT 1",
                "SELECT id FROM " + ENDLESS + " ORDER BY id % 7 LIMIT 1",
                "WITH RECURSIVE r(n) MAX RECURSION LEVEL 2000000000 AS (SELECT 1 UNION ALL SELECT n FROM r)"
                        + " SELECT count(*) FROM (SELECT * FROM r LIMIT ALL)",
                "SELECT (SELECT max(id % 7) FROM " + ENDLESS + ")",
                "SELECT * FROM range(1000000) a JOIN range(1000000) b ON (a.id + b.id) % 7 = 8",
                "SELECT * FROM range(1000000) a SEMI JOIN range(1000000) b ON a.id % 2 = b.id % 2 AND (a.id + b.id) % 7 = 8",
                "SELECT * FROM explode(sequence(1, 1000000)) a LATERAL VIEW explode(sequence(1, 1000000)) b"
                        + " WHERE (a.col + b.col) % 7 = 8",
                "SELECT count(*) FROM range(1000) a, range(1000) b, range(1000) c, range(1000) d, range(1000) e"
                        + " WHERE (a.id + b.id + c.id + d.id + e.id) % 7 = 8");
    }

    @ParameterizedTest
    @MethodSource("endlessQueries")
    void aTimeoutStopsAQuery(String query) {
        queries.inEachMode(() -> {
            queries.given("SET query_timeout = 150ms");
            assertThat(queries.failure(query).sqlState()).isEqualTo("57014");
            queries.given("SET query_timeout = 0");
        });
        assertThat(queries.row("SELECT count(*) FROM range(200000)")).isEqualTo("200000");
    }

    @Test
    void cancellingStopsAQueryThatHasStarted() {
        queries.inEachMode(() -> {
            Cancellation cancellation = new Cancellation();
            try (ResultCursor cursor =
                    queries.session.execute(queries.plan("SELECT id FROM " + ENDLESS), cancellation)) {
                assertThat(cursor.next()).isNotNull();
                cancellation.cancel();
                assertThatThrownBy(cursor::next).hasMessageContaining("57014");
            }
        });
    }

    @Test
    void aLimitStopsItsInput() {
        assertThat(queries.rows("SELECT id FROM " + ENDLESS + " WHERE id % 100000 = 1 LIMIT 2 OFFSET 1"))
                .containsExactly("100001", "200001");
        assertThat(queries.rows("SELECT 1 FROM " + ENDLESS + " a, range(100000) b, range(100000) c LIMIT 2"))
                .hasSize(2);
        assertThat(queries.rows("SELECT id FROM range(2) UNION ALL SELECT id FROM " + ENDLESS + " LIMIT 3"))
                .containsExactly("0", "1", "0");
        assertThat(queries.row("SELECT EXISTS (SELECT 1 FROM " + ENDLESS + " WHERE id % 7 = 3)"))
                .isEqualTo("true");
    }

    @Test
    void anErrorBeyondALimitIsNotRaised() {
        assertThat(queries.rows("SELECT 10 DIV (2 - id) FROM range(500000) LIMIT 2"))
                .containsExactly("5", "10");
        assertThat(queries.rows("SELECT id FROM range(500000) WHERE 10 DIV (70000 - id) = 0 LIMIT 1"))
                .containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"SELECT size(collect_set(id)) FROM range(3000000)", "SELECT median(id) FROM range(3000000)"})
    void stateOverTheMemoryLimitIsAnErrorThatHarmsNothing(String query) {
        queries.given("SET memory_limit = 4MB");
        queries.inEachMode(() -> assertThat(queries.failure(query).sqlState()).isEqualTo("53200"));
        assertThat(queries.row("SELECT count(DISTINCT id % 100) FROM range(300000)"))
                .isEqualTo("100");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "range(30000) a, range(30000) b, range(30000) c",
                "range(30000) a JOIN range(30000) b ON a.id % 2 = b.id % 2 JOIN range(30000) c ON b.id % 3 = c.id % 3",
                "range(30000) a LEFT JOIN range(30000) b ON a.id % 2 = b.id % 2 FULL JOIN range(30000) c ON b.id % 3 = c.id % 3",
                "range(30000) a JOIN range(30000) b ON a.id % 2 = b.id % 2 LATERAL VIEW explode(sequence(b.id, a.id + 30000)) c AS id",
                "(SELECT * FROM range(90000) LATERAL VIEW explode(sequence(id, id + 30000)) AS n) a JOIN range(30000) b ON a.n % 2 = b.id % 2 JOIN range(5) c ON c.id = b.id % 5"
            })
    void aChainThatMultipliesOneRowStreams(String from) {
        queries.given("SET memory_limit = 16MB");
        LogicalPlan product = queries.plan("SELECT a.id + b.id + c.id FROM " + from);
        queries.inEachMode(() -> {
            try (ResultCursor cursor = queries.session.execute(product, new Cancellation())) {
                assertThat(cursor.next()).isNotNull();
            }
        });
    }

    @Test
    void streamingAndTopNNeedLittleMemory() {
        queries.given("SET memory_limit = 4MB");
        assertThat(queries.rows("SELECT id FROM range(2000000) ORDER BY id DESC LIMIT 1"))
                .containsExactly("1999999");
        assertThat(queries.row("SELECT max(id) FROM (SELECT id FROM range(2000000) LIMIT 1500000)"))
                .isEqualTo("1499999");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "22012 SELECT id,\n  1 / (id - 150000) FROM range(200000)",
                "22003 SELECT max(id * 61489146912365) FROM range(200000)",
                "22003 SELECT sum(id + 9000000000000000000) FROM range(200000)",
                "22018 SELECT CAST(if(id % 70000 = 69999, 'x' || id, '1') AS INT) FROM range(200000)",
                "22003 SELECT array(1, 2)[CAST(id AS INT)] FROM range(200000)",
                "22012 SELECT 1 FROM range(200000) a JOIN range(9) b ON a.id = b.id AND 1 / (a.id - b.id) > 0",
                "21000 SELECT (SELECT id FROM range(2))",
                "21000 SELECT (SELECT b.id FROM range(4) b WHERE b.id % 2 = a.id) FROM range(2) a"
            })
    void everyModeRaisesTheSameErrorAtTheSamePlace(String stateAndQuery) {
        Set<String> messages = new HashSet<>();
        queries.inEachMode(() -> {
            SinterException failure = queries.failure(stateAndQuery.substring(6));
            assertThat(failure.sqlState()).isEqualTo(stateAndQuery.substring(0, 5));
            assertThat(failure.origin()).isNotNull();
            messages.add(failure.getMessage());
        });
        assertThat(messages).hasSize(1);
    }

    @Test
    void rowsKeepTheirOrderAcrossMorselsAndThreads() {
        queries.given("CREATE TABLE t AS SELECT id FROM range(400000) ORDER BY id DESC");
        assertThat(queries.rows("SELECT id FROM t WHERE id % 100 = 0"))
                .isEqualTo(IntStream.range(0, 4000)
                        .mapToObj(i -> String.valueOf(399_900 - 100 * i))
                        .toList());
        assertThat(queries.rows("SELECT id FROM t LIMIT 2 OFFSET 268928")).containsExactly("131071", "131070");
    }
}

package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinStrategiesTest {
    private static final String PAIRS = " count(*) FROM a JOIN b ON a.k = b.k";

    private final Queries queries = new Queries();

    @BeforeEach
    void createTables() {
        String columns = " AS SELECT id, nullif(id * 7 % 211, 3) k, 'key ' || nullif(id % 190, 5) s,"
                + " CASE id % 50 WHEN 0 THEN -0D WHEN 1 THEN double('NaN') ELSE id % 170 END d FROM ";
        queries.given("CREATE TABLE a" + columns + "range(200)", "CREATE TABLE b" + columns + "range(170, 320)");
    }

    @AfterEach
    void close() {
        queries.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"})
    void everyStrategyGivesTheSameRows(String type) {
        String list =
                type.equals("SEMI") || type.equals("ANTI") ? "sum(a.id)" : "sum(a.id), sum(b.id), sum(a.id * b.id)";
        for (String on : List.of("a.k = b.k", "a.s <=> b.s AND a.id % 3 <> 1 + b.id % 2", "a.d = b.d AND a.s = b.s")) {
            String query = " count(*), " + list + " FROM a " + type + " JOIN b ON " + on;
            List<String> expected = queries.run(queries.plan("SELECT" + query));
            for (String hint : List.of(
                    "BROADCAST(a)", "SHUFFLE_HASH(a)", "SHUFFLE_HASH(b)", "MERGE(b)", "SHUFFLE_REPLICATE_NL(a)")) {
                assertThat(queries.rows("SELECT /*+ " + hint + " */" + query))
                        .as(hint + query)
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mapjoin(a)                     | BroadcastHashJoin .* BuildLeft
            BROADCASTJOIN(`b`)             | BroadcastHashJoin .* BuildRight
            SHUFFLE_HASH(A)                | ShuffledHashJoin .* BuildLeft
            nonsense(1, (x)), MERGEJOIN(b) | SortMergeJoin
            SHUFFLE_HASH(a) MERGE(b)       | SortMergeJoin
            MERGE(a) */ /*+ BROADCAST(b)   | BroadcastHashJoin
            MERGE(other)                   | BroadcastHashJoin
            SHUFFLE_REPLICATE_NL(a, b)     | CartesianProduct
            COALESCE(2)                    | Coalesce 2
            REPARTITION(3)                 | RoundRobinPartitioning.3
            """)
    void hintsForceTheChoice(String hint, String operator) {
        String query = "SELECT /*+ " + hint + " */" + PAIRS;
        assertThat(queries.explain(query)).containsPattern(operator);
        assertThat(queries.row(query)).isEqualTo(queries.row("SELECT" + PAIRS));
    }

    @Test
    void hintsSurviveViewsReorderingAndDecorrelation() {
        queries.given("CREATE VIEW v AS SELECT /*+ MERGE */ k FROM b");
        assertThat(queries.explain("SELECT * FROM a x, a y, v WHERE x.id = y.id AND v.k = y.k AND v.k > 5"))
                .contains("SortMergeJoin", "BroadcastHashJoin");
        String count = "SELECT sum((SELECT /*+ MERGE(b) */ count(*) FROM b WHERE b.k = a.k)) FROM a";
        assertThat(queries.explain(count)).contains("SortMergeJoin");
        assertThat(queries.row(count)).isEqualTo(queries.row("SELECT" + PAIRS));
        assertThat(queries.row("SELECT /*+ MERGE(t, e) */ sum(x) FROM a t, LATERAL explode(array(t.id)) e(x)"))
                .isEqualTo("19900");
    }

    @Test
    void notInIsAlwaysBroadcast() {
        String query = "SELECT count(*) FROM a WHERE k NOT IN (SELECT /*+ SHUFFLE_HASH(b) */ nullif(k, 7) FROM b)";
        assertThat(queries.explain(query)).contains("BroadcastHashJoin");
        assertThat(queries.row(query)).isEqualTo("0");
    }

    @Test
    void theThresholdDecidesWithoutHints() {
        queries.given("SET broadcast_threshold = 100");
        assertThat(queries.explain("SELECT" + PAIRS)).contains("ShuffledHashJoin", "RuntimeFilters");
        assertThat(queries.explain("SELECT" + PAIRS + " WHERE b.id = 200")).contains("BroadcastHashJoin");
        assertThat(queries.explain("SELECT * FROM a, b")).contains("CartesianProduct");
    }

    @Test
    void sortedInputsAreMergedAndNotSortedAgain() {
        String query = "SELECT x.k FROM (SELECT k FROM a ORDER BY k LIMIT 5) x"
                + " JOIN (SELECT k FROM a ORDER BY k LIMIT 4) y ON x.k = y.k ORDER BY x.k";
        List<String> expected = queries.rows(query);
        queries.given("SET broadcast_threshold = -1");
        assertThat(queries.explain(query)).contains("SortMergeJoin").doesNotContain("Sort [", "hashpartitioning");
        assertThat(queries.rows(query)).isNotEmpty().isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"JOIN, a.k, 2", "JOIN, b.k, 2", "LEFT JOIN, a.k, 2", "LEFT JOIN, b.k, 3", "FULL JOIN, a.k, 3"})
    void theOutputIsPartitionedByTheKeysOfSidesThatAreNotPadded(String join, String key, int exchanges) {
        String query = " " + key + ", max(a.id + b.id) FROM a " + join + " b ON a.k = b.k GROUP BY 1 ORDER BY 1";
        String hinted = "SELECT /*+ MERGE(a) */" + query;
        assertThat(queries.explain(hinted).split("hashpartitioning|SinglePartition"))
                .hasSize(exchanges + 1);
        assertThat(queries.rows(hinted)).isEqualTo(queries.rows("SELECT" + query));
    }

    @Test
    void aBroadcastJoinPassesItsPartitioningToTheOtherSidesKey() {
        String query =
                " b.k, max(x.id + b.id) FROM (SELECT /*+ REPARTITION(k) */ * FROM a) x JOIN b ON x.k = b.k GROUP BY 1 ORDER BY 1";
        assertThat(queries.explain("SELECT" + query).split("hashpartitioning")).hasSize(2);
        assertThat(queries.rows("SELECT" + query)).isEqualTo(queries.rows("SELECT /*+ BROADCAST(x) */" + query));
    }

    @Test
    void aSecondJoinOnTheSameKeyExchangesAndSortsOnlyItsNewSide() {
        String query = " sum(a.id + b.id + c.id) FROM a JOIN b ON a.k = b.k LEFT JOIN b c ON c.k = b.k AND c.id > 250";
        String plan = queries.explain("SELECT /*+ MERGE(a, b, c) */" + query);
        assertThat(plan.split("hashpartitioning")).as(plan).hasSize(4);
        assertThat(plan.split("Sort \\[")).as(plan).hasSize(4);
        assertThat(queries.row("SELECT /*+ MERGE(a, b, c) */" + query)).isEqualTo(queries.row("SELECT" + query));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MERGE", "SHUFFLE_HASH"})
    void oneKeyMayFillSeveralPages(String hint) {
        assertThat(queries.row("SELECT /*+ " + hint + "(y) */ count(*), count(x.id), count(y.id) FROM range(60000) x"
                        + " FULL JOIN range(50000) y ON x.id = y.id DIV 40000 - 1"))
                .isEqualTo("109999,69999,50000");
    }

    @Test
    void aProductPairsEveryPartitionWithEveryOther() {
        queries.given("SET broadcast_threshold = -1");
        assertThat(queries.run(queries.plan("SELECT count(*) FROM range(4200) x, range(4100) y WHERE x.id < y.id")))
                .containsExactly(String.valueOf(4100 * 4099 / 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MERGE", "SHUFFLE_HASH", "SHUFFLE_REPLICATE_NL"})
    void theTimeoutHoldsInMemoryAndOnDisk(String hint) {
        String select = "SELECT /*+ " + hint + "(y) */ sum(x.id + y.id) FROM range(300000) x JOIN range(300000) y"
                + " ON x.id % 2 = y.id % 2";
        queries.given("SET query_timeout = 50ms");
        queries.inEachMode(() -> assertThat(queries.failure(select).sqlState()).startsWith("57"));
        queries.given("SET query_timeout = 200ms", "SET spill_threshold = 64kb");
        queries.inEachMode(() -> assertThat(queries.failure(select).sqlState()).startsWith("57"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"s || '!'", "array(k % 5)", "id % 9 * 12345678901234567890123BD", "k % 2 = 0"})
    void sortedRowsOfAnyTypeAreAggregatedWithoutATable(String key) {
        String rows = "SELECT " + key + " g, id FROM a";
        String query = "SELECT g, sum(id) FROM (" + rows + " ORDER BY g LIMIT 1000) GROUP BY g";
        queries.given("SET fold_constants = false");
        assertThat(queries.rows(query))
                .containsExactlyInAnyOrderElementsOf(
                        queries.run(queries.plan("SELECT g, sum(id) FROM (" + rows + ") GROUP BY g")));
        assertThat(queries.explain(query)).contains("SortAggregate");
    }

    @Test
    void coalescingKeepsTheOrderAndRepartitioningSavesAnExchange() {
        String rows = " a.id, b.id FROM a FULL JOIN b ON a.k = b.k";
        for (int partitions : List.of(1, 2, 1000)) {
            assertThat(queries.rows("SELECT /*+ COALESCE(" + partitions + ") */" + rows))
                    .isEqualTo(queries.rows("SELECT" + rows));
        }
        String grouped = "SELECT t, count(*) FROM (SELECT /*+ REPARTITION(3, t) */ s t FROM a) GROUP BY t ORDER BY t";
        assertThat(queries.explain(grouped).split("hashpartitioning")).hasSize(2);
        assertThat(queries.rows(grouped)).isEqualTo(queries.rows("SELECT s, count(*) FROM a GROUP BY s ORDER BY s"));
        assertThat(queries.rows("SELECT /*+ REPARTITION(1) */ id FROM a ORDER BY -id LIMIT 2"))
                .containsExactly("199", "198");
    }

    @ParameterizedTest
    @CsvSource({"COALESCE, 22023", "COALESCE(0), 22023", "REPARTITION(-1), 22023", "REPARTITION(missing), 42703"})
    void badParametersAreRefused(String hint, String state) {
        assertThat(queries.failure("SELECT /*+ " + hint + " */ * FROM a").sqlState())
                .isEqualTo(state);
    }

    @Test
    void explainCostShowsTheEstimates() {
        assertThat(queries.run(queries.plan("EXPLAIN COST SELECT id FROM a")).get(0))
                .contains("Statistics(sizeInBytes=1600, rowCount=200)", "== Physical Plan ==");
    }

    @Test
    void dataFramesTakeHints() {
        try (Session session = Session.create()) {
            DataFrame left = session.sql("SELECT id FROM range(9)")
                    .hint("repartition", 2, "id")
                    .hint("unknown");
            DataFrame joined = left.join(session.sql("SELECT id FROM range(4)").hint("merge"), "id");
            joined.createOrReplaceTempView("joined");
            assertThat(joined.count()).isEqualTo(4);
            assertThat(session.sql("EXPLAIN SELECT * FROM joined").first().getString(0))
                    .containsPattern("(?s)SortMergeJoin.*hashpartitioning\\(id#\\w+, 2\\)");
        }
    }
}

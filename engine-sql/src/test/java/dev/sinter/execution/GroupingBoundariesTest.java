package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupingBoundariesTest {
    @AutoClose
    private final Queries queries = new Queries();

    /** A small span has an array, and two keys are packed up to about two billion values each. NULL takes one place. */
    @ParameterizedTest
    @ValueSource(longs = {62, 63, 4094, 4095, 4096, 1_999_999_997, 2_000_000_000, 1L << 32, Long.MAX_VALUE - 2})
    void keysAtTheEdgesOfASpan(long width) {
        for (long min : List.of(0L, Long.MIN_VALUE, Long.MIN_VALUE + 1, Long.MAX_VALUE - 1 - width)) {
            long max = min + width;
            queries.given(
                    "DROP TABLE IF EXISTS t",
                    "CREATE TABLE t AS SELECT * FROM VALUES (%dL), (%dL), (%dL), (NULL) v(k)".formatted(min, max, max));
            assertThat(queries.rows("SELECT k, count(*) FROM t GROUP BY k ORDER BY k"))
                    .containsExactly("NULL,1", min + ",1", max + ",2");
            assertThat(queries.rows("SELECT count(*) FROM t a, t b GROUP BY a.k, b.k ORDER BY a.k, b.k"))
                    .containsExactly("1", "1", "2", "1", "1", "2", "2", "2", "4");
        }
    }

    /** With few groups the partial table holds all, with more it flushes, and with the most it stops searching. */
    @ParameterizedTest
    @ValueSource(ints = {1000, 30_000, 40_000, 120_000})
    void aPartialTableThatFlushesOrIsBypassedLosesNothing(int groups) {
        String query =
                "SELECT count(*), min(n), max(n), sum(total), count(DISTINCT last) FROM (SELECT count(*) AS n, sum(id) AS total,"
                        + " max(CAST(id AS STRING)) AS last FROM range(240000) GROUP BY %s)";
        String expected = groups + "," + 240_000 / groups + "," + 240_000 / groups + ",28799880000," + groups;
        for (String key :
                List.of("id % " + groups + " * 1000003", "'k' || id % " + groups, "id DIV " + 240_000 / groups)) {
            assertThat(queries.row(query.formatted(key))).isEqualTo(expected);
        }
    }

    @Test
    void anInsertedValueBreaksAProvenRange() {
        queries.given(
                "CREATE TABLE t (k INT, n BIGINT, d DECIMAL(20, 2))",
                "INSERT INTO t VALUES (1, 2, 1.50), (2, 3, 2.50)");
        LogicalPlan grouped = queries.plan("SELECT k, sum(d * d) FROM t GROUP BY k ORDER BY k");
        assertThat(queries.run(grouped)).containsExactly("1,2.2500", "2,6.2500");
        assertThat(queries.row("SELECT max(n * n), sum(n) FROM t")).isEqualTo("9,5");

        queries.given("INSERT INTO t VALUES (3, 3037000499, 30370005.00), (NULL, NULL, 100000000000000000.00)");
        queries.inEachMode(() -> assertThat(queries.run(queries.plan("SELECT d * d FROM t WHERE k = 3")))
                .containsExactly("922337203700025.0000"));
        assertThat(queries.row("SELECT sum(d), max(n * n) FROM t"))
                .isEqualTo("100000000030370009.00,9223372030926249001");

        queries.given("INSERT INTO t VALUES (-2147483648, 9223372036854775807, 0)");
        queries.inEachMode(() -> {
            assertThat(queries.failure("SELECT max(n * n) FROM t").sqlState()).isEqualTo("22003");
            assertThat(queries.failure("SELECT sum(n) FROM t").sqlState()).isEqualTo("22003");
            assertThat(queries.failure("SELECT k - 1 FROM t").sqlState()).isEqualTo("22003");
        });
        assertThat(queries.rows("SELECT k FROM t GROUP BY k ORDER BY k"))
                .containsExactly("NULL", "-2147483648", "1", "2", "3");
    }

    @Test
    void aPlanThatWasAnalyzedBeforeAnInsertSeesItsValues() {
        queries.given("CREATE TABLE t AS SELECT id AS k FROM range(2)");
        LogicalPlan plan = queries.plan("SELECT k * 2 FROM t GROUP BY k ORDER BY k");
        assertThat(queries.run(plan)).containsExactly("0", "2");
        queries.given("INSERT INTO t VALUES (2), (-1), (NULL)");
        assertThat(queries.run(plan)).containsExactly("NULL", "-2", "0", "2", "4");
    }

    @Test
    void aPartialTableThatFillsAtTheEndOfAMorselLosesNoRowOfTheNext() {
        queries.given("CREATE TABLE t AS SELECT if(id % 100 = 0, 0, id * 7919 % 1000003 * 1009) AS k,"
                + " id % 101 AS part FROM range(140000)");
        // Each filter leaves another number of groups in the table when a morsel ends.
        for (int parts = 36; parts <= 48; parts++) {
            String rows = "FROM t WHERE part < " + parts;
            assertThat(queries.row("SELECT sum(n) FROM (SELECT k, count(*) AS n " + rows + " GROUP BY k)"))
                    .isEqualTo(queries.row("SELECT count(*) " + rows));
        }
    }

    @Test
    void aSumOutgrowsALongThoughEachValueFitsOne() {
        queries.given("CREATE TABLE t AS SELECT CAST(999999999999999999 AS DECIMAL(18, 0)) AS d FROM range(10)");
        assertThat(queries.row("SELECT sum(d) FROM t")).isEqualTo("9999999999999999990");
        assertThat(queries.row("SELECT sum(a.d) FROM (SELECT * FROM t LIMIT 1) a, t b"))
                .isEqualTo("9999999999999999990");
    }
}

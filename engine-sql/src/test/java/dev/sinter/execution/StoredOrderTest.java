package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The paths that rest on how a table happens to be stored: in the order of a key, with plain strings, with dictionaries. */
class StoredOrderTest {
    private final Queries queries = new Queries();

    @AfterEach
    void close() {
        queries.close();
    }

    @Test
    void groupsOfAnAscendingKeyCrossRowGroups() {
        // Runs of 7 straddle every boundary, and one run covers more than two whole row groups.
        queries.given("CREATE TABLE t AS SELECT id, CASE WHEN id < 70000 THEN id DIV 7 WHEN id < 270000 THEN 10000"
                + " ELSE 10001 + (id - 270000) DIV 7 END AS k FROM range(340000)");
        String groups = "SELECT count(*), sum(n), min(n), max(n) FROM (SELECT k, count(*) AS n FROM t %s GROUP BY k)";
        assertThat(queries.explain(groups.formatted(""))).contains("ClusteredBy");
        assertThat(queries.row(groups.formatted(""))).isEqualTo("20001,340000,7,200000");
        assertThat(queries.row(groups.formatted("WHERE id >= 63000 AND id < 333000")))
                .isEqualTo("10001,270000,7,200000");
        assertThat(queries.row("SELECT max(r), count_if(r = 1) FROM"
                        + " (SELECT row_number() OVER (PARTITION BY k ORDER BY id DESC) AS r FROM t)"))
                .isEqualTo("200000,20001");

        queries.given("INSERT INTO t VALUES (340000, 0)");
        assertThat(queries.explain(groups.formatted(""))).doesNotContain("ClusteredBy");
        assertThat(queries.row(groups.formatted(""))).isEqualTo("20001,340001,7,200000");
    }

    @Test
    void plainStringsAreFetchedLateUntilOneIsNull() {
        queries.given("CREATE TABLE t AS SELECT id, 'name ' || if(id = 199999, 3, id) AS s FROM range(200000)");
        String padded = "SELECT r.id, s FROM range(199998, 200001) r LEFT JOIN t ON r.id = t.id ORDER BY 1";
        String repeated = "SELECT s, count(*) FROM t GROUP BY s HAVING count(*) > 1";
        assertThat(queries.explain(padded)).contains("s@row");
        for (int round = 0; round < 2; round++) {
            assertThat(queries.rows(padded)).containsExactly("199998,name 199998", "199999,name 3", "200000,NULL");
            assertThat(queries.rows(repeated)).containsExactly("name 3,2");
            queries.given("INSERT INTO t VALUES (-1, NULL)");
            assertThat(queries.explain(padded)).doesNotContain("s@row");
        }
    }

    @Test
    void aFunctionOfADictionaryIsFoldedUnlessAnEntryFails() {
        queries.given("CREATE TABLE t AS SELECT id, array('10', '1x', NULL, '25')[CAST(id % 4 AS INT)] AS s"
                + " FROM range(40000)");
        String heads = "SELECT upper(substr(s, 1, 1)) AS h, sum(length(s)) FROM t GROUP BY 1 ORDER BY 1";
        assertThat(queries.explain(heads)).contains("lookup(");
        assertThat(queries.rows(heads)).containsExactly("NULL,NULL", "1,40000", "2,20000");
        assertThat(queries.row("SELECT sum(CAST(s AS INT)) FROM t WHERE s <> '1x'"))
                .isEqualTo("350000");
        queries.inEachMode(() -> assertThat(
                        queries.failure("SELECT sum(CAST(s AS INT)) FROM t").sqlState())
                .isEqualTo("22018"));
    }

    @Test
    void lengthCountsBytesOnlyWhileAllTextIsAscii() {
        queries.given("CREATE TABLE t AS SELECT 'n' || id AS s FROM range(100000, 300000)");
        String lengths = "SELECT sum(length(s)) FROM t";
        assertThat(queries.explain(lengths + " WHERE length(s) > 0")).contains("storedLength");
        assertThat(queries.row(lengths)).isEqualTo("1400000");
        queries.given("INSERT INTO t VALUES ('\u00e9\u00e9')");
        assertThat(queries.explain(lengths + " WHERE length(s) > 0")).doesNotContain("storedLength");
        assertThat(queries.row(lengths)).isEqualTo("1400002");
    }

    @Test
    void aSearchThroughAdjacentStringsFindsNoMatchAcrossTwo() {
        queries.given("CREATE TABLE t AS SELECT 'dle ' || id || if(id % 1000 = 0, ' needle', '') || ' nee' AS s"
                + " FROM range(200000)");
        assertThat(queries.row("SELECT count(*) FROM t WHERE s LIKE '%needle%'"))
                .isEqualTo("200");
        assertThat(queries.row("SELECT count(*) FROM t WHERE s NOT LIKE '%needle%ee%'"))
                .isEqualTo("199800");
    }
}

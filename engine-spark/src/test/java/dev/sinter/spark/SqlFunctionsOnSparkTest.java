package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A function that is written in SQL reaches Spark as its body. */
class SqlFunctionsOnSparkTest {
    private static final List<String> DEFINITIONS = List.of(
            "CREATE VIEW t AS SELECT int(nullif(id % 3, 2)) AS k, int(id) AS v, string(id) AS s FROM range(5)",
            "CREATE VIEW u AS SELECT int(id % 2) AS k, int(id * 10) AS w FROM range(4)",
            "CREATE FUNCTION twice(s STRING, gap STRING DEFAULT '-') RETURN s || gap || s",
            "CREATE FUNCTION zero(x DOUBLE) RETURN x - x",
            "CREATE FUNCTION total(x INT) RETURNS INT RETURN SELECT sum(w) FROM u WHERE k = x",
            "CREATE FUNCTION weighted(x INT) RETURN SELECT sum(w * x) FROM u",
            "CREATE FUNCTION known(x INT) RETURN x IN (SELECT k FROM u)",
            "CREATE FUNCTION heaviest(x INT) RETURNS TABLE (w BIGINT) RETURN SELECT w FROM u WHERE k = x ORDER BY w DESC LIMIT 1",
            "CREATE FUNCTION pair(x DOUBLE) RETURNS TABLE RETURN SELECT x AS a, x AS b");

    private static final List<String> QUERIES = List.of(
            "SELECT twice(upper(s)), twice(twice(s), gap => '+'), zero(rand()) FROM t ORDER BY v",
            "SELECT v, total(k), total(abs(v - 1)), total(total(k) / 40), known(k), weighted(v) FROM t ORDER BY v",
            "SELECT k, total(count(*) - 1), twice(upper(max(s)), min(s)), sum(zero(rand())) FROM t GROUP BY k ORDER BY k",
            "SELECT total(k), count(*), sum(total(v)) FROM t GROUP BY total(k) ORDER BY 1",
            "SELECT v, total(row_number() OVER (ORDER BY v)), twice(upper(lag(s) OVER (ORDER BY v))) FROM t ORDER BY v",
            "SELECT v, IF(k <> 0, total(1 / k), -1) FROM t WHERE known(v % 2) ORDER BY total(v), v",
            "SELECT v, w FROM t JOIN u ON total(t.k) = w * 2 ORDER BY v, w",
            "SELECT transform(array(s), e -> twice(upper(e))) FROM t ORDER BY v",
            "SELECT v, w FROM t LEFT JOIN LATERAL heaviest(k) ORDER BY v",
            "SELECT v, w FROM t, LATERAL heaviest(abs(v - 1)) ORDER BY v",
            "SELECT a = b, w FROM pair(rand()), heaviest((SELECT max(k) FROM u))");

    @Test
    void callsGiveWhatTheyDoLocally() {
        try (BothEngines both = new BothEngines()) {
            DEFINITIONS.forEach(both::run);

            assertThat(QUERIES).allSatisfy(query -> {
                assertThat(both.plan(query)).doesNotContain("Runs locally");
                assertThat(both.same(query)).isNotEmpty();
            });
        }
    }
}

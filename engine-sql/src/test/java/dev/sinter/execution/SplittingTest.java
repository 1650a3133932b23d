package dev.sinter.execution;

import static dev.sinter.execution.Queries.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Under strict, a method over the default limit of 8,000 bytes is an error, so each answer also proves the splitting.
 */
class SplittingTest {
    @AutoClose
    private final Queries queries = new Queries();

    @BeforeEach
    void createTable() {
        queries.given("CREATE TABLE t AS SELECT id, nullif(id, 3) AS n, CAST(id AS STRING) AS s FROM range(4)");
    }

    @Test
    void aThousandAggregates() {
        String calls = repeat(1000, ", ", i -> "sum(n + " + i + ")");
        String sums = repeat(1000, ",", i -> String.valueOf(3 + 3 * i));
        assertThat(queries.row("SELECT " + calls + " FROM t")).isEqualTo(sums);
        assertThat(queries.row("SELECT " + calls + " FROM t GROUP BY length(s)"))
                .isEqualTo(sums);
    }

    @Test
    void twoThousandColumns() {
        String query = "SELECT " + repeat(2000, ", ", i -> i % 2 == 0 ? "n + " + i : "s || '" + i + "'")
                + " FROM t WHERE id = 2";
        assertThat(queries.row(query)).isEqualTo(repeat(2000, ",", i -> i % 2 == 0 ? String.valueOf(2 + i) : "2" + i));
        String explained = queries.session.explain(queries.plan(query), "codegen");
        assertThat(explained).contains("final class Nested1 ");
        assertThat(Pattern.compile("maxMethodCodeSize:(\\d+)")
                        .matcher(explained)
                        .results())
                .isNotEmpty()
                .allMatch(size -> Integer.parseInt(size.group(1)) <= 8000);
    }

    @Test
    void aCaseOfTwoThousandBranches() {
        String branches = repeat(2000, " ", i -> "WHEN n * 999 = " + i + " THEN 'v" + i + "'");
        assertThat(queries.rows("SELECT CASE " + branches + " ELSE 'none' END FROM t"))
                .containsExactly("v0", "v999", "v1998", "none");
    }

    @Test
    void aThousandConjunctsOrDisjuncts() {
        assertThat(queries.rows("SELECT id FROM t WHERE " + repeat(1000, " AND ", i -> "n + " + i + " <> 1000")))
                .containsExactly("0");
        assertThat(queries.rows("SELECT id FROM t WHERE " + repeat(1000, " OR ", i -> "n + " + i + " = 1001")))
                .containsExactly("2");
    }

    @Test
    void aThousandArguments() {
        assertThat(queries.row("SELECT length(concat(" + repeat(1000, ", ", i -> "s") + ")), coalesce("
                        + repeat(1000, ", ", i -> "n + " + i) + ", -1) FROM t WHERE id = 3"))
                .isEqualTo("1000,-1");
    }

    @Test
    void hundredsOfKeys() {
        String keys = repeat(300, ", ", i -> "s || '" + i + "'");
        assertThat(queries.row("SELECT count(*) FROM (SELECT DISTINCT " + keys + " FROM t)"))
                .isEqualTo("4");
        assertThat(queries.rows("SELECT id FROM t ORDER BY " + keys)).containsExactly("0", "1", "2", "3");
        assertThat(queries.row("SELECT count(*) FROM t a JOIN t b ON "
                        + repeat(300, " AND ", i -> "a.n + " + i + " = b.n + " + i)))
                .isEqualTo("3");
    }

    @Test
    void aChainOfProjectionsEachOfWhichUsesTheLastTwice() {
        String query = "SELECT n AS x FROM t";
        for (int i = 0; i < 100; i++) {
            query = "SELECT CASE WHEN x < 1000 THEN x + 1 ELSE x END AS x FROM (" + query + ")";
        }
        assertThat(queries.rows(query)).containsExactly("100", "101", "102", "NULL");
    }

    @Test
    void aChainOfJoins() {
        for (String type : List.of("INNER", "LEFT", "FULL")) {
            String joins =
                    repeat(40, " ", i -> type + " JOIN t t" + (i + 1) + " ON t" + i + ".id = t" + (i + 1) + ".id");
            assertThat(queries.row("SELECT sum(" + repeat(41, " + ", i -> "t" + i + ".n") + ") FROM t t0 " + joins))
                    .isEqualTo("123");
        }
    }
}

package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A run-time filter may change neither the rows of a query nor make it fail. */
class RuntimeFiltersTest {
    @AutoClose
    private final Queries queries = new Queries();

    @BeforeEach
    void createTables() {
        queries.given(
                "CREATE TABLE big AS SELECT id, id % 100000 AS k, nullif(id % 1000, 7) AS n FROM range(200000)",
                "CREATE TABLE few AS SELECT id * 3 + 1 AS k FROM range(3)");
    }

    @Test
    void belowAnAggregate() {
        String query = "SELECT sum(total) FROM few JOIN (SELECT k, sum(id) AS total FROM big GROUP BY k) USING (k)";
        assertThat(queries.explain(query)).contains("RuntimeFilters: [");
        assertThat(queries.row(query)).isEqualTo("300024");
    }

    @Test
    void neverDropsAPartOfAGroupBelowAnExpressionThatCanFail() {
        String query =
                "SELECT sum(share) FROM keys JOIN (SELECT k, 1 DIV (count(*) - 1) AS share FROM big GROUP BY k) USING (k)";
        // The scan skips some chunks by the first set, and gives up on the second, which rejects little.
        queries.given("CREATE TABLE keys AS SELECT * FROM few");
        assertThat(queries.row(query)).isEqualTo("3");
        queries.given("INSERT INTO keys SELECT id FROM range(10, 100000) WHERE id % 1000 > 0");
        assertThat(queries.row(query)).isEqualTo("99894");
    }

    @Test
    void acrossOuterJoins() {
        for (String type : List.of("LEFT", "RIGHT", "FULL")) {
            assertThat(queries.rows(
                            "SELECT few.k, count(*), count(a.id) FROM few LEFT JOIN (SELECT a.id, b.k FROM big a "
                                    + type + " JOIN big b ON a.n = b.id) a ON few.k = a.k GROUP BY 1 ORDER BY 1"))
                    .isEqualTo(
                            type.equals("LEFT")
                                    ? List.of("1,200,200", "4,200,200", "7,1,0")
                                    : List.of("1,201,200", "4,201,200", "7,2,0"));
        }
    }

    @Test
    void acrossAUnion() {
        String query =
                "SELECT count(*) FROM few JOIN (SELECT k FROM big UNION ALL SELECT n FROM big UNION ALL SELECT 4) USING (k)";
        assertThat(queries.explain(query)).contains("RuntimeFilters: [");
        assertThat(queries.row(query)).isEqualTo("407");
    }

    @Test
    void neverBelowALimit() {
        assertThat(queries.rows("SELECT k FROM few JOIN (SELECT k FROM big LIMIT 5) USING (k) ORDER BY k"))
                .containsExactly("1", "4");
        assertThat(queries.rows("SELECT k FROM few JOIN (SELECT k FROM big ORDER BY k LIMIT 4) USING (k)"))
                .containsExactly("1", "1");
    }

    @Test
    void aThresholdKeepsTiesAndNulls() {
        String query = "SELECT n, id FROM big ORDER BY n %s, id DESC LIMIT 2 OFFSET %d";
        assertThat(queries.explain(query.formatted("ASC", 0))).contains("RuntimeFilters: [");
        assertThat(queries.rows(query.formatted("ASC", 0))).containsExactly("NULL,199007", "NULL,198007");
        assertThat(queries.rows(query.formatted("ASC", 199))).containsExactly("NULL,7", "0,199000");
        assertThat(queries.rows(query.formatted("ASC NULLS LAST", 0))).containsExactly("0,199000", "0,198000");
        assertThat(queries.rows(query.formatted("DESC", 199))).containsExactly("999,999", "998,199998");
        assertThat(queries.rows(query.formatted("DESC NULLS FIRST", 199))).containsExactly("NULL,7", "999,199999");
    }

    @Test
    void aThresholdDoesNotTurnMatchesIntoNulls() {
        assertThat(queries.rows(
                        "SELECT a.id FROM big a RIGHT JOIN few ON a.n = few.k - 1 ORDER BY a.id NULLS FIRST LIMIT 2"))
                .containsExactly("0", "3");
    }

    @Test
    void aTopNGivesWayToASort() {
        assertThat(queries.rows("SELECT id FROM big ORDER BY id DESC LIMIT 1 OFFSET 99999"))
                .containsExactly("100000");
        assertThat(queries.rows("SELECT id FROM big ORDER BY id DESC LIMIT 1 OFFSET 100000"))
                .containsExactly("99999");
    }
}

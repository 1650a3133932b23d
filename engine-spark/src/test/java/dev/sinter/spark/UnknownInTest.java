package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An IN that SQL leaves unknown is NULL on Spark too, which itself would make it false. */
class UnknownInTest {
    private static final String TABLES = """
            WITH l AS (SELECT * FROM VALUES (1, 1, 1), (2, 2, 1), (3, NULL, 1), (4, 1, 2), (5, 2, 2), (6, NULL, 2),
                         (7, 1, 3), (8, NULL, 3), (9, 2, NULL) v(id, x, g)),
                 r AS (SELECT * FROM VALUES (1, 1), (NULL, 1), (1, 2) v(y, g))
            """;

    @Test
    void constants() {
        assertThat(BothEngines.rows(session -> session.sql("""
                SELECT 5 IN (SELECT NULL), 5 NOT IN (SELECT NULL), NULL IN (SELECT 1), NULL IN (SELECT 1 WHERE false),
                  (1, 2) IN (SELECT 1, NULL), (1, 2) IN (SELECT 2, NULL), (5 IN (SELECT NULL)) IS NULL"""))).isEqualTo("[[null,null,null,false,null,false,true]]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, x IN (SELECT y FROM r), x NOT IN (SELECT y FROM r WHERE g = 2) FROM l",
                "SELECT id, x IN (SELECT y FROM r WHERE r.g = l.g), x NOT IN (SELECT y FROM r WHERE r.g < l.g) FROM l",
                "SELECT id, (x, g) IN (SELECT * FROM r), (x, g) NOT IN (SELECT * FROM r WHERE r.g <= l.id) FROM l",
                "SELECT id, x IN (SELECT max(y) FROM r WHERE r.g = l.g) FROM l",
                "SELECT id, CASE WHEN x IN (SELECT y FROM r) THEN 1 WHEN NOT x IN (SELECT y FROM r) THEN 2 END,"
                        + " coalesce(x NOT IN (SELECT y FROM r WHERE r.g = l.g), true) FROM l",
                "SELECT g, count(x IN (SELECT y FROM r)), count_if(x NOT IN (SELECT y FROM r WHERE r.g = l.g)),"
                        + " max(x) IN (SELECT y FROM r) FROM l GROUP BY g",
                "SELECT x IN (SELECT y FROM r WHERE g = 2) AS k, count(*) FROM l GROUP BY k",
                "SELECT g FROM l GROUP BY g HAVING (max(x) IN (SELECT y FROM r)) IS NULL",
                "SELECT id, count(x IN (SELECT y FROM r)) OVER (ORDER BY id) FROM l",
                "SELECT id FROM (SELECT id FROM l ORDER BY x IN (SELECT y FROM r WHERE r.g = l.g), id LIMIT 4)",
                "SELECT id FROM l WHERE (x IN (SELECT y FROM r WHERE g = 2)) IS NULL OR NOT (id > 1 AND x IN (SELECT y FROM r))",
                "SELECT id FROM (SELECT id, x IN (SELECT y FROM r WHERE r.g = l.g) AS f FROM l) WHERE f IS NULL",
                "SELECT id, y FROM l LEFT JOIN r ON l.g = r.g AND (x IN (SELECT y FROM r)) IS NULL",
                "SELECT id, y FROM l JOIN r ON l.g = r.g AND coalesce((x, 1) NOT IN (SELECT * FROM r), true)",
                "SELECT id, y FROM l JOIN r ON l.g = r.g AND (x + y IN (SELECT y FROM r)) IS NULL",
                "SELECT id, (x IN (SELECT y FROM r)) IN (SELECT y = 1 FROM r WHERE g = 2) FROM l",
                "SELECT id FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.g = l.g AND (y IN (SELECT x FROM l)) IS NULL)",
                "SELECT id, x + int(rand()) IN (SELECT y FROM r), (x + int(rand()), g) NOT IN (SELECT * FROM r) FROM l",
                "SELECT id, x IN (SELECT y FROM r WHERE rand() < 2) FROM l"
            })
    void sparkGivesTheLocalAnswer(String query) {
        try (BothEngines both = new BothEngines()) {
            assertThat(both.same(TABLES + query + " ORDER BY ALL")).isNotEmpty();
        }
    }

    @Test
    void aSingleColumnIsStillFoundByItsHash() {
        try (BothEngines both = new BothEngines()) {
            assertThat(both.plan(TABLES + "SELECT x NOT IN (SELECT y FROM r) FROM l"))
                    .contains("HashJoin")
                    .doesNotContain("NestedLoop");
        }
    }
}

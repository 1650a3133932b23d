package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark must not compute an expression for a row that a condition keeps from it. */
class GuardsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id > 0 AND 12 / id > 1, id > 0 AND 12 / id > 2 FROM range(5)",
                "SELECT id = 0 OR 12 / id > 1, id = 0 OR 12 / id > 2 FROM range(5)",
                "SELECT CASE WHEN id > 0 THEN 12 / id END, if(id = 0, 0, 12 / id + 1) FROM range(5)",
                "SELECT * FROM (SELECT 12 / id AS q FROM range(5) WHERE id > 0) WHERE q > 3 AND q < 12",
                "SELECT id > 0 AND nullif(12 / id, 4) > 1, id = 0 OR nullifzero(12 / id) > 1 FROM range(5)",
                "SELECT id = 0 OR 12 / id BETWEEN 2 AND 7, id > 0 AND regexp_substr(string(12 / id), '6') = '6' FROM range(5)",
                "SELECT sum(12 / id) FILTER (WHERE id > 0), max(12 / id) FILTER (WHERE id > 0) FROM range(5)",
                "SELECT avg(nullif(12 / id, 4)) FILTER (WHERE id > 0) FROM range(5) GROUP BY id < 9"
            })
    void aGuardedDivisionDoesNotFail(String query) {
        try (BothEngines both = new BothEngines()) {
            assertThat(both.same(query)).isNotEmpty();
        }
    }
}

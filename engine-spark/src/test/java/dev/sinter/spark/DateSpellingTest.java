package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A date beyond the range of its type is an error on Spark too, where it would wrap around. */
class DateSpellingTest {
    private static final String DATES = " FROM VALUES (date_from_unix_date(2147483647),"
            + " date_from_unix_date(-2147483648), DATE '2024-02-28') v(hi, lo, d)";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date_add(d, 2147483647)",
                "date_sub(lo, 1)",
                "1 + hi",
                "lo - 1Y",
                "hi + INTERVAL 1 DAY",
                "lo - INTERVAL 1 DAY",
                "datediff(hi, lo)",
                "next_day(hi, 'Mon')",
                "last_day(hi)",
                "trunc(lo, 'year')",
                "from_unixtime(1700000000000000)",
                "count(*) OVER (ORDER BY d RANGE BETWEEN CURRENT ROW AND 2147483647 FOLLOWING)"
            })
    void anOverflowFails(String expression) {
        try (BothEngines both = new BothEngines()) {
            String query = "SELECT string(" + expression + ")" + DATES;
            assertThat(BothEngines.failure(both.local, query).sqlState()).startsWith("22");
            assertThat(BothEngines.failure(both.spark, query).sqlState()).startsWith("22");
        }
    }

    @Test
    void theTryFunctionsGiveNull() {
        String query = "SELECT try_add(d, 2147483647), try_subtract(lo, 1), try_add(INTERVAL 1 DAY, hi), try_add(d, 2),"
                + " d - INTERVAL 28 DAY, datediff(d, '2024-01-01'), date_add(d, NULL), last_day(NULL)";
        assertThat(BothEngines.rows(session -> session.sql(query + DATES)))
                .isEqualTo("[[null,null,null,2024-03-01,2024-01-31,58,null,null]]");
    }

    @Test
    void aFrameOfDaysKeepsItsRows() {
        assertThat(BothEngines.rows(session -> session.sql("""
                SELECT count(*) OVER (ORDER BY d DESC RANGE 2 PRECEDING)
                FROM VALUES (DATE '2024-01-01'), (DATE '2024-01-03'), (DATE '2024-01-06'), (NULL) v(d) ORDER BY d"""))).isEqualTo("[[1], [2], [1], [1]]");
    }
}

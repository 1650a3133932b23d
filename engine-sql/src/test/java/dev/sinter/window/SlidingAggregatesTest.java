package dev.sinter.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.Session;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wide frames keep one state that rows enter and leave. A plain aggregate over each frame's rows must agree. */
class SlidingAggregatesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "percentile(v, 0.3)",
                "percentile(v, array(0, 0.25, 0.9, 1), id % 4)",
                "percentile(id, 0.5)",
                "percentile_approx(v, array(0, 0.1, 0.5, 0.77, 1))",
                "mode(v)",
                "mode(CAST(v % 7 AS STRING))",
                "approx_count_distinct(v)",
                "collect_set(v)"
            })
    void agreesWithAnAggregateOverEachFrame(String call) {
        try (Session session = Session.create()) {
            session.sql(
                    "CREATE TABLE t AS SELECT id, id DIV 300 AS part,"
                            + " CASE WHEN id % 5 > 0 AND id NOT BETWEEN 400 AND 520 THEN hash(id) % 40 END AS v FROM range(700)");
            String shown = call.startsWith("collect") ? "array_sort(r)" : "r";
            for (int[] frame : new int[][] {{-90, 0}, {-40, 45}, {-2, 1}, {0, 1000}, {30, 110}}) {
                List<Row> sliding = session.sql("SELECT id, " + shown + " FROM (SELECT id, " + call
                                + " OVER (PARTITION BY part ORDER BY id ROWS BETWEEN " + bound(frame[0]) + " AND "
                                + bound(frame[1]) + ") AS r FROM t) ORDER BY id")
                        .collectAsList();
                List<Row> plain = session.sql("SELECT at, " + shown + " FROM (SELECT at, " + call
                                + " AS r FROM (SELECT id AS at, part AS own FROM t) LEFT JOIN t ON own = part"
                                + " AND id - at BETWEEN " + frame[0] + " AND " + frame[1] + " GROUP BY at) ORDER BY at")
                        .collectAsList();
                assertThat(sliding).hasSize(700).isEqualTo(plain);
            }
        }
    }

    private static String bound(int offset) {
        return offset < 0 ? -offset + " PRECEDING" : offset + " FOLLOWING";
    }
}

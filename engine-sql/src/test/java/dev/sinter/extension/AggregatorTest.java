package dev.sinter.extension;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.udaf;
import static dev.sinter.extension.Modes.failure;
import static dev.sinter.extension.Modes.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.UserAggregate;
import dev.sinter.types.DataTypes;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AggregatorTest {
    /** A sum that spoils the state which it merges in, and is 0 over no rows. */
    private static class Total<I> implements UserAggregate<I, long[], Long> {
        @Override
        public long[] zero() {
            return new long[1];
        }

        @Override
        public long[] add(long[] state, I input) {
            state[0] =
                    Math.addExact(state[0], input instanceof Row row ? row.getLong(0) * row.getLong(1) : (Long) input);
            return state;
        }

        @Override
        public long[] merge(long[] left, long[] right) {
            right[0] += left[0];
            left[0] = Long.MIN_VALUE;
            return right;
        }

        @Override
        public Long finish(long[] state) {
            return state[0];
        }
    }

    private final Session session = Modes.session();

    @BeforeEach
    void register() {
        session.udf().register("total", new Total<>(), DataTypes.LongType);
        session.sql(
                "CREATE TABLE t AS SELECT id, id % 7 k, id * 31 % 70001 wide, nullif(id % 100, 3) v FROM range(150000)");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void agreesWithSumWhereverItStands() {
        for (String query : List.of(
                "SELECT f(v), f(DISTINCT v), f(v) FILTER (WHERE k = 2) FROM t",
                "SELECT k, f(v), f(DISTINCT v), count(DISTINCT wide) FROM t GROUP BY k HAVING f(v) > 0 ORDER BY f(v), k",
                "SELECT max(s), sum(s * wide) FROM (SELECT wide, f(id) s FROM t GROUP BY wide)",
                "SELECT k, v % 2, f(id), grouping_id() FROM t GROUP BY CUBE (k, v % 2) ORDER BY 4, 1, 2",
                "SELECT f(id) FROM t GROUP BY GROUPING SETS ((), ())",
                "SELECT f(id) OVER (PARTITION BY k ORDER BY id), f(id) OVER (ORDER BY id ROWS 20 PRECEDING) FROM t WHERE id < 99 ORDER BY id",
                "SELECT * FROM (SELECT k, id FROM t) PIVOT (f(id) FOR k IN (1, 2))",
                "WITH RECURSIVE r(n) AS (SELECT 0L UNION ALL SELECT n + s FROM r, (SELECT f(k) s FROM t) WHERE n < 999999) SELECT * FROM r")) {
            assertThat(rows(session, query.replace("f(", "total(")))
                    .as(query)
                    .isEqualTo(rows(session, query.replace("f(", "sum(")));
        }
    }

    @Test
    void noRowsGiveTheFinishedZero() {
        assertThat(rows(session, "SELECT total(v) FROM t WHERE v IS NULL")).isEqualTo("[[0]]");
        assertThat(rows(session, "SELECT total(v) FROM t WHERE false")).isEqualTo("[[0]]");
        assertThat(rows(
                        session,
                        "SELECT (SELECT total(id) FROM t WHERE t.id = r.id) FROM range(149999, 150001) r ORDER BY 1"))
                .isEqualTo("[[0], [149999]]");
    }

    @Test
    void takesSeveralArgumentsAsARowAndNeedsNoName() {
        assertThat(rows(session, "SELECT total(id, id) FROM range(4)")).isEqualTo("[[14]]");
        assertThat(session.range(4)
                        .groupBy()
                        .agg(udaf(new Total<>(), DataTypes.LongType).apply(col("id")))
                        .first())
                .hasToString("[6]");
    }

    @Test
    void anExceptionIsTheCause() {
        assertThat(failure(session, "SELECT total(9223372036854775807) FROM t", "38000", "`total`"))
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void statesCountAgainstTheMemoryLimit() {
        session.udf()
                .register(
                        "heavy",
                        new Total<Long>() {
                            @Override
                            public long bytesOf(long[] state) {
                                return state[0];
                            }
                        },
                        DataTypes.LongType);
        session.sql("SET memory_limit = 64MB");
        failure(session, "SELECT heavy(id) FROM t", "53200", "heavy");
    }

    @Test
    void theBuiltInSumOfUnboundedResultsIsExact() {
        session.udf().register("spread", (java.util.function.LongUnaryOperator) n -> n * 0x9E3779B97F4A7C15L);
        session.udf().register("swing", (java.util.function.LongUnaryOperator)
                n -> n < 75000 ? Long.MAX_VALUE : -Long.MAX_VALUE + 1);
        BigInteger exact = BigInteger.ZERO;
        for (long n = 0; n < 150000; n++) {
            exact = exact.add(BigInteger.valueOf(n * 0x9E3779B97F4A7C15L));
        }
        assertThat(rows(session, "SELECT sum(CAST(spread(id) AS DECIMAL(20))) FROM t"))
                .isEqualTo("[[" + exact + "]]");
        assertThat(rows(session, "SELECT sum(swing(id)), sum(-swing(id)) FROM t"))
                .isEqualTo("[[75000,-75000]]");
        failure(session, "SELECT sum(swing(id)) FROM t WHERE id > 5", "22003", "sum");
    }
}

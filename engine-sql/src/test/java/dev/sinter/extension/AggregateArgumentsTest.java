package dev.sinter.extension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.UDF1;
import dev.sinter.types.DataTypes;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AggregateArgumentsTest {
    private final AtomicLong calls = new AtomicLong();

    @ParameterizedTest
    @ValueSource(strings = {"default", "strict", "off"})
    void theApplicationsFunctionIsCalledOnceForEachRow(String codegen) {
        try (Session session = Modes.session()) {
            if (!codegen.equals("default")) {
                session.conf().set("codegen", codegen);
            }
            session.udf().register("boxed", (UDF1<Long, Long>) this::counted, DataTypes.LongType);
            session.udf().register("plain", (LongUnaryOperator) this::counted);
            for (String f : List.of("boxed", "plain")) {
                for (String call :
                        List.of("sum(%s)", "avg(%s)", "max(%s)", "stddev(%s)", "collect_list(%s)", "sum(%s) OVER ()")) {
                    assertCalls(session, "SELECT " + call.formatted(f + "(id)") + " FROM range(10)", 10);
                }
                assertCalls(session, "SELECT sum(" + f + "(id) + 1) FROM range(10) GROUP BY id % 3", 10);
                assertCalls(session, "SELECT avg(" + f + "(id)) FILTER (WHERE id > 6) FROM range(10)", 3);
                assertCalls(session, "SELECT avg(id) FILTER (WHERE " + f + "(id) > 6) FROM range(10)", 10);
                assertCalls(session, "SELECT sum(DISTINCT " + f + "(id)), count(*) FROM range(10)", 10);
                assertCalls(session, "SELECT sum(" + f + "(id)), count(DISTINCT id % 2) FROM range(10)", 10);
                assertCalls(session, "SELECT avg(" + f + "(id)) FROM range(10) GROUP BY ROLLUP (id % 2)", 10);
                assertCalls(session, "SELECT sum(" + f + "(id)) FROM range(100000)", 100_000);
                String both = "SELECT sum(" + f + "(id + 1)) FILTER (WHERE " + f + "(id) > 6) FROM range(10)";
                assertCalls(session, both, 13);
                String windowed = both.replace(" FROM", " OVER (PARTITION BY id DIV 10) FROM");
                assertCalls(session, windowed, 13);
                assertThat(session.sql(windowed).first().getLong(0)).isEqualTo(27);
                assertThat(session.sql(both).first().getLong(0)).isEqualTo(27);
            }
        }
    }

    private long counted(long value) {
        calls.incrementAndGet();
        return value;
    }

    private void assertCalls(Session session, String sql, long expected) {
        calls.set(0);
        session.sql(sql).collectAsList();
        assertThat(calls.get()).as(sql).isEqualTo(expected);
    }
}

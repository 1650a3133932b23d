package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.UserAggregate;
import dev.sinter.context.Cancellation;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.types.DataTypes;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AggregateSpillTest {
    private static final List<String> KEYS = List.of(
            "k", "s", "k, v % 2", "cast(k AS DOUBLE)", "cast(k AS DECIMAL(30, 2))", "array(k, v % 2)", "struct(s, k)");
    private static final List<String> CALLS = List.of(
            "count(*)",
            "sum(v)",
            "avg(v)",
            "sum(cast(v AS DECIMAL(30, 3)))",
            "min(s)",
            "max(concat(v, s))",
            "max(array(v, id))",
            "max_by(s, id)",
            "bool_or(v > 90)",
            "count(DISTINCT v)",
            "sum(DISTINCT id % 5)",
            "sum(id) FILTER (WHERE v < 20)",
            "sort_array(collect_set(v))",
            "percentile(v, 0.5)",
            "approx_count_distinct(v)",
            "listagg(s) WITHIN GROUP (ORDER BY id)",
            "first(v)",
            "last(s, true)",
            "collect_list(id)");

    @TempDir
    private Path directory;

    private final Queries queries = new Queries();
    private final Engine engine = new Engine();

    @BeforeEach
    void load() {
        queries.session.set("temp_directory", directory.toString());
        queries.given("""
                CREATE TABLE t AS SELECT id, nullif(pmod(hash(id), 2000), 7) k, nullif(pmod(hash(id, 1), 100), 3) v,
                  nullif(concat(repeat('x', pmod(hash(id, 2), 3) * 20), pmod(hash(id, 3), 700)), '5') s
                FROM range(6000)""");
    }

    @AfterEach
    void close() {
        engine.close();
        queries.close();
    }

    @Test
    void randomAggregationsDoNotDependOnSpilling() throws IOException {
        Random random = new Random(8);
        List<String> calls = new ArrayList<>(CALLS);
        for (String keys : KEYS) {
            Collections.shuffle(calls, random);
            // Several DISTINCT steps do not keep the order of rows.
            List<String> chosen = new ArrayList<>(calls.subList(0, 7));
            if (chosen.stream().anyMatch(call -> call.matches("(first|last|collect_list).*"))) {
                chosen.removeIf(call -> call.contains("DISTINCT"));
            }
            check(
                    "SELECT " + keys + ", " + String.join(", ", chosen) + " FROM t GROUP BY " + keys,
                    random.nextInt(9000));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k, v % 3, grouping_id(), sum(id), max(s) FROM t GROUP BY CUBE (k, v % 3)",
                "SELECT k, v % 3, grouping_id(), collect_list(id) FROM t GROUP BY ROLLUP (k, v % 3)",
                "SELECT k, count(DISTINCT v), count(DISTINCT s), sum(id) FROM t GROUP BY k",
                "SELECT DISTINCT k, s FROM t",
                "SELECT k, s FROM t INTERSECT SELECT k, s FROM t WHERE v > 30",
                "SELECT k FROM t EXCEPT ALL SELECT k FROM t WHERE v > 30",
                "SELECT k, collect_list(id), max(s) FROM (SELECT * FROM t ORDER BY k, id DESC) GROUP BY k",
                "SELECT k, collect_list(id), last(s) FROM (SELECT * FROM t ORDER BY v, id) GROUP BY k",
                "SELECT id DIV 2, first(s), max(s) FROM t GROUP BY 1",
                "SELECT k, count(*) FROM (SELECT k, v, count(*) FROM t GROUP BY k, v) GROUP BY k"
            })
    void everyKindOfPlanSpills(String query) throws IOException {
        check(query, 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*), sum(n) FROM (SELECT id % 200003, count(*) n FROM range(500000) GROUP BY 1)",
                "SELECT count(DISTINCT concat(repeat('x', 200), id % 40000)) FROM range(80000)",
                "SELECT sum(length(m)) FROM (SELECT max(concat(repeat('x', 300), id)) m FROM range(60000) GROUP BY id % 30000)",
                "SELECT sum(size(l)) FROM (SELECT collect_list(id) l FROM range(1000000) GROUP BY id % 200)",
                "SELECT sum(p) FROM (SELECT percentile(id, 0.5) p FROM range(200000) GROUP BY id % 50000)",
                "SELECT count(DISTINCT hash(a.id, b.id)) FROM range(500) a, range(800) b"
            })
    void groupsSeveralTimesTheLimitFinish(String query) {
        List<String> expected = queries.run(queries.plan(query));
        queries.given("SET memory_limit = 8MB");
        assertThat(queries.rows(query)).isEqualTo(expected);
    }

    @Test
    void theExtremeStringsOfLargeGroupsSpillInTheMiddleOfABatch() {
        try (Session session = Session.builder().config("threads", 2).build()) {
            session.sql("""
                    CREATE TABLE words AS SELECT CAST(id % 200 AS INT) k, id,
                      if(id % 331 = 0, repeat('x', id DIV 2), if(id % 11 = 0, NULL, concat(hash(id)))) s
                    FROM range(100000)""");
            String query = """
                    SELECT sum(hash(k, low, high, n, total)) FROM (
                      SELECT k, min(s) low, max(s) high, count(*) n, sum(id) total FROM words GROUP BY k)""";
            session.sql("SET codegen = off");
            String expected = session.sql(query).first().toString();
            session.sql("SET codegen = on");
            session.sql("SET memory_limit = 4MB");
            assertThat(session.sql(query).first()).hasToString(expected);
        }
    }

    @Test
    void onlyOneGroupThatIsTooLargeFails() {
        queries.given("SET memory_limit = 4MB");
        String query = "SELECT size(collect_list(id)) FROM range(2000000) GROUP BY least(id, 50)";
        queries.inEachMode(() -> assertThat(queries.failure(query).sqlState()).isEqualTo("53200"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "on", "strict"})
    void statesOfTheApplicationStayWithinTheLimit(String codegen) {
        try (Session session = Session.builder()
                .config("codegen", codegen)
                .config("threads", 3)
                .config("memory_limit", "8MB")
                .build()) {
            session.udf().register("total", new HeavyTotal(), DataTypes.LongType);
            for (String query : List.of(
                    "SELECT count(*), sum(k * s) FROM (SELECT id % 20011 k, f(id) s FROM range(100000) GROUP BY 1)",
                    "SELECT count(*), sum(k * s) FROM (SELECT least(id, 9000) k, f(id) s FROM range(1200000) GROUP BY 1)",
                    "SELECT count(*), sum(k * s + l) FROM (SELECT id % 9001 k, f(id) s, last(id) l FROM range(30000) GROUP BY 1)")) {
                assertThat(session.sql(query.replace("f(", "total(")).first())
                        .hasToString(
                                session.sql(query.replace("f(", "sum(")).first().toString());
            }
        }
    }

    private void check(String query, long threshold) throws IOException {
        List<String> expected = queries.run(queries.plan(query));
        Collections.sort(expected);
        queries.inEachMode(() -> {
            QueryContext context = engine.newContext(queries.session.settings(), new Cancellation());
            context.memory().spillAbove(threshold);
            List<String> rows = run(query, context);
            Collections.sort(rows);
            assertThat(rows).as(query).isEqualTo(expected);
            assertThat(context.spills().peakBytes()).as(query).isPositive();
            context.memory().close();
            assertThat(context.memory().used()).as(query).isZero();
        });
        try (Stream<Path> files = Files.walk(directory)) {
            assertThat(files.filter(Files::isRegularFile)).isEmpty();
        }
    }

    private List<String> run(String query, QueryContext context) {
        List<String> rows = new ArrayList<>();
        LogicalPlan optimized = new Optimizer(context.settings()).execute(queries.plan(query));
        try (ResultCursor cursor = engine.open(optimized, context)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int row = 0; row < batch.size; row++) {
                    StringJoiner text = new StringJoiner(",");
                    for (ColumnVector column : batch.columns) {
                        Value value = column.read(row, new Value());
                        text.add(value.isNull ? "NULL" : ValueText.of(value, column.type, ZoneOffset.UTC));
                    }
                    rows.add(text.toString());
                }
            }
        }
        return rows;
    }

    /** A sum whose state claims to be large, and which spoils the state that it merges in. */
    private static final class HeavyTotal implements UserAggregate<Long, long[], Long> {
        @Override
        public long[] zero() {
            return new long[1];
        }

        @Override
        public long[] add(long[] state, Long input) {
            state[0] += input;
            return state;
        }

        @Override
        public long[] merge(long[] left, long[] right) {
            left[0] += right[0];
            right[0] = Long.MIN_VALUE;
            return left;
        }

        @Override
        public Long finish(long[] state) {
            return state[0];
        }

        @Override
        public long bytesOf(long[] state) {
            return 2000;
        }
    }
}

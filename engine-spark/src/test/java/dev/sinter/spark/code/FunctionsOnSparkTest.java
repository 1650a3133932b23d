package dev.sinter.spark.code;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.udf;
import static dev.sinter.spark.BothEngines.failure;
import static dev.sinter.spark.BothEngines.failureOnSpark;
import static dev.sinter.spark.BothEngines.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.RowFactory;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.UDF0;
import dev.sinter.UDF1;
import dev.sinter.UDF2;
import dev.sinter.UserAggregate;
import dev.sinter.UserDefinedFunction;
import dev.sinter.spark.BothEngines;
import dev.sinter.spark.LocalSpark;
import dev.sinter.types.DataType;
import dev.sinter.types.DataTypes;
import dev.sinter.types.StructType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FunctionsOnSparkTest {
    private static final AtomicInteger CALLS = new AtomicInteger();

    private static final class Handle {}

    /** Its state is not serializable. */
    private static final class Words implements UserAggregate<String, Words.Seen, String> {
        record Word(String text) {}

        static final class Seen {
            final Set<Word> words = new HashSet<>();
            Optional<String> any = Optional.empty();
        }

        @Override
        public Seen zero() {
            return new Seen();
        }

        @Override
        public Seen add(Seen state, String word) {
            state.words.add(new Word(word.trim()));
            state.any = Optional.of(word);
            return state;
        }

        @Override
        public Seen merge(Seen left, Seen right) {
            left.words.addAll(right.words);
            return left;
        }

        @Override
        public String finish(Seen state) {
            return state.any.isEmpty()
                    ? "none"
                    : state.words.stream().map(Word::text).sorted().collect(Collectors.joining());
        }
    }

    private static final class NullPairs implements UserAggregate<Row, Long, Long> {
        @Override
        public Long zero() {
            return 0L;
        }

        @Override
        public Long add(Long state, Row row) {
            return state + (row.isNullAt(1) ? 100 / row.getLong(0) : 0);
        }

        @Override
        public Long merge(Long left, Long right) {
            return left + right;
        }

        @Override
        public Long finish(Long state) {
            return state;
        }
    }

    @Test
    void runsInTasksAndLeavesNothingRegistered() {
        long before = LocalSpark.spark()
                .sessionState()
                .functionRegistry()
                .listFunction()
                .size();
        try (Session session = LocalSpark.session()) {
            session.udf().register("there", (UDF0<Boolean>) BothEngines::inTask, DataTypes.BooleanType);
            assertThat(session.sql("SELECT there() FROM range(2)").collectAsList())
                    .hasToString("[[true], [true]]");
            session.udf().register("there", (UDF0<Boolean>) () -> null, DataTypes.BooleanType);
            assertThat(session.sql("SELECT there() FROM range(1)").collectAsList())
                    .hasToString("[[null]]");
            assertThat(LocalSpark.spark()
                            .sessionState()
                            .functionRegistry()
                            .listFunction()
                            .size())
                    .isEqualTo(before);
        }
    }

    @Test
    void valuesOfEveryTypeGoInAndOut() {
        List<String> values = List.of(
                "true",
                "1Y",
                "-2S",
                "3",
                "4L",
                "1.5F",
                "double('NaN')",
                "1.50",
                "12345678901234567890.123",
                "'añ\\\\o'",
                "x'00ff'",
                "DATE'1500-02-03'",
                "TIMESTAMP'1883-01-01 01:02:03.456789'",
                "TIMESTAMP_NTZ'2025-03-30 02:30:00'",
                "INTERVAL '1-2' YEAR TO MONTH",
                "INTERVAL '1 02:03:04' DAY TO SECOND",
                "array(1, NULL)",
                "map('a', array(1.5))",
                "named_struct('a', 1, 'b', named_struct('c', 'x'))");
        rows(session -> {
            StringJoiner calls = new StringJoiner(", ");
            for (int i = 0; i < values.size(); i++) {
                DataType type =
                        session.sql("SELECT " + values.get(i)).schema().field(0).type();
                session.udf().register("same" + i, (UDF1<Object, Object>) value -> value, type);
                calls.add("same" + i + "(if(id = 0, " + values.get(i) + ", NULL)) AS c" + i);
            }
            return session.sql("SELECT " + calls + " FROM range(2)").drop("c10");
        });
    }

    @Test
    void lambdasOfTheJdksInterfacesAreSentAsWritten() {
        long factor = Long.parseLong("3");
        Map<Long, Long> table = new HashMap<>(Map.of(1L, 10L, 2L, 20L));
        Function<String, String> shout = text -> text + "!";
        assertThat(rows(session -> {
                    session.udf().register("scaled", (LongUnaryOperator) x -> factor * x);
                    session.udf().register("looked", (LongUnaryOperator) table::get);
                    session.udf().register("even", (LongPredicate) x -> x % 2 == 0);
                    session.udf().register("root", (DoubleUnaryOperator) Math::sqrt);
                    session.udf().register("most", (IntBinaryOperator) Integer::max);
                    session.udf().register("shout", (UDF1<String, String>) shout::apply, DataTypes.StringType);
                    return session.sql("""
                            SELECT scaled(scaled(n)), looked(n), even(n), root(n * n), most(int(n), 2), shout(n)
                            FROM (SELECT nullif(id, 0) AS n FROM range(3))""");
                }))
                .isEqualTo("[[null,null,null,null,null,null!], [9,10,false,1.0,2,1!], [18,20,true,2.0,2,2!]]");
    }

    @Test
    void callsStandWhereverAnExpressionCan() {
        rows(session -> {
            session.udf().register("upper", (UDF2<String, Long, String>) (a, b) -> a + b, DataTypes.StringType);
            session.udf().register("half", (LongUnaryOperator) x -> x / 2);
            return session.sql("""
                    SELECT half(a.id) AS k, sum(half(b.id)), max(upper('x', a.id)), max(transform(array(a.id), x -> half(x))),
                           (SELECT max(half(id)) FROM range(9))
                    FROM range(8) a JOIN range(8) b ON half(a.id) = half(b.id)
                    GROUP BY half(a.id) HAVING half(count(*)) > 0 ORDER BY half(-2 * k)""");
        });
    }

    @Test
    void aGuardedCallStaysGuarded() {
        UserDefinedFunction inverse = udf((LongUnaryOperator) x -> 12 / x);
        for (String query : List.of(
                "SELECT a.id FROM range(5) a JOIN range(1, 4) b ON a.id = b.id WHERE inverse(a.id) > 4 ORDER BY 1",
                "SELECT a.id FROM (SELECT * FROM range(1, 5) WHERE inverse(id) > 3) a JOIN range(5) b ON a.id = b.id ORDER BY 1",
                "SELECT if(id > 0, inverse(id), 0), id > 0 AND inverse(id) > 1, id = 0 OR inverse(id) > 6 FROM range(3)")) {
            rows(session -> {
                session.udf().register("inverse", inverse);
                return session.sql(query);
            });
        }
    }

    @Test
    void aFunctionThatIsNotDeterministicIsCalledOnceForEachRow() {
        UserDefinedFunction next = udf((UDF0<Integer>) () -> CALLS.incrementAndGet(), DataTypes.IntegerType)
                .asNondeterministic();
        try (Session session = LocalSpark.session()) {
            CALLS.set(0);
            session.udf().register("next", next);
            assertThat(session.sql("SELECT sum(n), sum(n - n) FROM (SELECT next() AS n FROM range(10)) WHERE n > 0")
                            .first())
                    .hasToString("[55,0]");
            assertThat(CALLS).hasValue(10);
            assertThat(session.sql("SELECT next() % 2 AS k FROM range(10) GROUP BY k ORDER BY next()")
                            .collectAsList())
                    .hasSize(2);
            assertThat(session.sql("SELECT * FROM range(3) a JOIN range(3) b ON a.id = b.id AND next() > 0")
                            .collectAsList())
                    .hasSize(3);
        }
    }

    @Test
    void errorsAreTheLocalOnes() {
        UserDefinedFunction inverse = udf((LongUnaryOperator) x -> 1 / x).withName("inverse");
        SinterException error = failure(session -> {
            session.udf().register("inverse", inverse);
            return session.sql("SELECT try_add(inverse(id), 1) FROM range(2)");
        });
        assertThat(error.sqlState()).isEqualTo("38000");
        assertThat(error).cause().isInstanceOf(ArithmeticException.class);
        UserDefinedFunction wrong = udf((UDF1<Long, Object>) x -> "text", DataTypes.LongType);
        assertThat(failure(session -> session.range(1).select(wrong.apply(col("id"))))
                        .sqlState())
                .isEqualTo("42K09");
    }

    @Test
    void anExceptionThatCannotBeSerializedKeepsItsText() {
        UserDefinedFunction failing = udf(throwing(), DataTypes.LongType);
        assertThat(failure(session -> session.range(1).select(failing.apply(col("id")))))
                .cause()
                .hasMessageContaining("no luck");
    }

    private static UDF1<Long, Long> throwing() {
        return x -> {
            throw new IllegalStateException("no luck") {
                final Handle handle = new Handle();
            };
        };
    }

    @Test
    void refusesWhatIsNotSerializableBeforeAnythingRuns() {
        Handle handle = new Handle();
        CALLS.set(0);
        SinterException error = failureOnSpark(session -> {
            session.udf().register("counted", (LongUnaryOperator) x -> CALLS.incrementAndGet());
            session.udf().register("held", (LongUnaryOperator) x -> handle.hashCode());
            return session.sql("SELECT held(max(counted(id))) FROM range(3)");
        });
        assertThat(error.sqlState()).isEqualTo("0A000");
        assertThat(error).hasMessageContaining("`held`").hasMessageContaining(Handle.class.getName());
        assertThat(CALLS).hasValue(0);
        assertThat(failureOnSpark(session -> session.range(1).map(id -> toString(), String.class)))
                .hasMessageContaining("the function given to map")
                .hasMessageContaining(getClass().getName());
    }

    @Test
    void aggregatesGroupFilterAndSlide() {
        String source = "(SELECT id, nullif(string(id % 5), '0') AS w FROM range(0, 12, 1, 3))";
        for (String query : List.of(
                "SELECT id % 2 AS k, words(w), words(DISTINCT w), words(w) FILTER (WHERE id > 9), pairs(id + 1, w) FROM "
                        + source + " GROUP BY ROLLUP (k) ORDER BY k",
                "SELECT words(w), pairs(id, w) FROM " + source + " WHERE id < 0",
                "SELECT words(w) OVER (ORDER BY id ROWS 1 PRECEDING), words(w) OVER (PARTITION BY id % 2 ORDER BY id) FROM "
                        + source + " ORDER BY id")) {
            rows(session -> withAggregates(session).sql(query));
        }
        assertThat(failure(session -> withAggregates(session).sql("SELECT pairs(id, w) FROM " + source)))
                .cause()
                .isInstanceOf(ArithmeticException.class);
    }

    private static Session withAggregates(Session session) {
        session.udf().register("words", new Words(), DataTypes.StringType);
        session.udf().register("pairs", new NullPairs(), DataTypes.LongType);
        return session;
    }

    @Test
    void tableFunctionsAreLateralOrStreamed() {
        for (String query : List.of(
                "SELECT id, n, text FROM range(3), LATERAL upto(id) ORDER BY id, n",
                "SELECT id, n FROM range(3) LATERAL VIEW OUTER upto(id) t AS n, s ORDER BY id, n",
                "SELECT text, n FROM upto(9223372036854775807) WHERE n % 3000 = 0 LIMIT 3",
                "SELECT count(*) FROM upto(10000) a JOIN upto(5) b ON a.n = b.n")) {
            rows(session -> withTables(session).sql(query));
        }
        assertThat(failure(session -> withTables(session).sql("SELECT * FROM upto(-1)")))
                .cause()
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static Session withTables(Session session) {
        session.udf()
                .registerTableFunction(
                        "upto",
                        List.of(DataTypes.LongType),
                        StructType.fromDDL("n BIGINT, text STRING"),
                        call -> Stream.iterate(0L, n -> n + 1)
                                .limit(call.getLong(0))
                                .map(n -> RowFactory.create(n, "n" + n)));
        return session;
    }

    @Test
    void anOptimizerRuleIsRefusedAndNeverSkipped() {
        SinterException error = failureOnSpark(session -> {
            session.addOptimizerRule("tenants", plan -> plan);
            return session.range(3);
        });
        assertThat(error.sqlState()).isEqualTo("0A000");
        assertThat(error).hasMessageContaining("tenants");
    }
}

package dev.sinter.extension;

import static dev.sinter.Functions.callUDF;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.udf;
import static dev.sinter.extension.Modes.failure;
import static dev.sinter.extension.Modes.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.DataFrame;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.UDF0;
import dev.sinter.UDF1;
import dev.sinter.UDF2;
import dev.sinter.UDF3;
import dev.sinter.UserDefinedFunction;
import dev.sinter.types.DataType;
import dev.sinter.types.DataTypes;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ScalarFunctionTest {
    private final Session session = Modes.session();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void primitivesAreCastAndPassNullOn() {
        session.udf().register("Twice", (LongUnaryOperator) x -> 2 * x);
        session.udf().register("hyp", (DoubleBinaryOperator) Math::hypot);
        session.udf().register("odd", (IntPredicate) x -> x % 2 != 0);
        assertThat(rows(session, "SELECT twice(n), hyp(n, 4.0), odd(n) FROM VALUES (3), (NULL) t(n)"))
                .isEqualTo("[[6,5.0,true], [null,null,null]]");
        assertThat(rows(session, "SELECT twice(id % 2), count(*) FROM range(9000) GROUP BY twice(id % 2) ORDER BY 1"))
                .isEqualTo("[[0,4500], [2,4500]]");
        assertThat(rows(session, "SELECT transform(array(id, 5), x -> twice(x)) FROM range(1, 2)"))
                .contains("2,10");
        assertThat(session.sql("SELECT twice(1)").columns()).containsExactly("Twice(1)");
        failure(session, "SELECT twice(1.5)", "42K09", "must be of type bigint");
        failure(session, "SELECT twice(1, 2)", "42605", "it takes 1");
        failure(session, "SELECT odd(id) FROM range(5000000000, 5000000001)", "22003", "int");
        failure(session, "SELECT twise(1)", "42883", "`twice`");
    }

    @Test
    void everyTypeGoesInAndComesOut() {
        for (String value : List.of(
                "true",
                "1Y",
                "1S",
                "1",
                "1L",
                "1.5F",
                "1.5D",
                "1.50",
                "12345678901234567890.123",
                "'é'",
                "x'00ff'",
                "DATE '2024-02-29'",
                "TIMESTAMP '1960-01-02 03:04:05.678901'",
                "TIMESTAMP_NTZ '2024-01-02 03:04:05'",
                "INTERVAL '1-2' YEAR TO MONTH",
                "INTERVAL '-1 02:03:04.5' DAY TO SECOND",
                "array(1, NULL)",
                "array(named_struct('a', array('x')))")) {
            DataType type = session.sql("SELECT " + value).schema().field(0).type();
            session.udf().register("same", (UDF1<Object, Object>) x -> x, type);
            assertThat(rows(session, "SELECT same(v) <=> v FROM VALUES (" + value + "), (NULL) t(v)"))
                    .as(value)
                    .isEqualTo("[[true], [true]]");
        }
        session.udf()
                .register(
                        "same",
                        (UDF1<Map<String, Integer>, Object>) x -> x,
                        DataTypes.createMapType(DataTypes.StringType, DataTypes.LongType));
        assertThat(rows(session, "SELECT same(map('a', int(id)))['a'] FROM range(2)"))
                .isEqualTo("[[0], [1]]");
    }

    @Test
    void argumentsAreCastToTheDeclaredClasses() {
        Object captured = new Object();
        session.udf()
                .register(
                        "mix",
                        (UDF3<Long, Double, BigDecimal, String>) (a, b, c) ->
                                a + " " + b + " " + c + captured.toString().substring(0, 0),
                        DataTypes.StringType);
        assertThat(rows(session, "SELECT mix(1, 2.5, 3)")).isEqualTo("[[1 2.5 3]]");
        session.udf().register("day", (UDF1<java.sql.Date, LocalDate>) java.sql.Date::toLocalDate, DataTypes.DateType);
        assertThat(rows(session, "SELECT day('2024-02-29')")).isEqualTo("[[2024-02-29]]");
        session.udf().register("field", (UDF1<Row, Object>) row -> row.getAs("b"), DataTypes.IntegerType);
        assertThat(rows(session, "SELECT field(named_struct('a', 1, 'b', 2))")).isEqualTo("[[2]]");
        failure(session, "SELECT field(1)", "42K09", "takes a dev.sinter.Row");
    }

    @Test
    void aResultThatDoesNotFitIsAnError() {
        session.udf().register("text", (UDF0<String>) () -> "x", DataTypes.IntegerType);
        session.udf().register("big", (UDF0<Long>) () -> 1L << 40, DataTypes.IntegerType);
        session.udf()
                .register("fine", (UDF0<BigDecimal>) () -> new BigDecimal("1.234"), DataTypes.createDecimalType(5, 2));
        failure(session, "SELECT text()", "42K09", "The result of the function `text`");
        failure(session, "SELECT big()", "22003", "`big`");
        failure(session, "SELECT fine()", "22003", "1.234");
    }

    @Test
    void anExceptionIsTheCauseAndGuardsHold() {
        IOException thrown = new IOException("no");
        session.udf()
                .register(
                        "boxed",
                        (UDF1<Long, Long>) x -> {
                            throw thrown;
                        },
                        DataTypes.LongType);
        session.udf().register("inverse", (LongUnaryOperator) x -> 12 / x);
        assertThat(failure(session, "SELECT try_add(boxed(id), 1) FROM range(3)", "38000", "`boxed`")
                        .getCause())
                .isSameAs(thrown);
        assertThat(failure(session, "SELECT inverse(0)", "38000", "`inverse`"))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(rows(session, "SELECT count(*) FROM range(4) WHERE id > 0 AND inverse(id) > 4"))
                .isEqualTo("[[2]]");
        assertThat(rows(session, "SELECT if(id < 0, inverse(0), 1) FROM range(1)"))
                .isEqualTo("[[1]]");
        assertThat(rows(
                        session,
                        "SELECT count(*) FROM range(4) a JOIN range(1, 3) b USING (id) WHERE inverse(a.id) > 0"))
                .isEqualTo("[[2]]");
    }

    @Test
    void aNondeterministicFunctionRunsForEachCall() {
        AtomicLong calls = new AtomicLong();
        session.udf()
                .register(
                        "next",
                        udf((LongUnaryOperator) step -> calls.addAndGet(step)).asNondeterministic());
        assertThat(rows(session, "SELECT count(*) FROM range(10) WHERE next(1) < next(1)"))
                .isEqualTo("[[10]]");
        assertThat(calls).hasValue(40);
        assertThat(rows(session, "SELECT count(*) FROM (SELECT next(1) AS n FROM range(10)) WHERE n = n + 0"))
                .isEqualTo("[[10]]");
    }

    @Test
    void aDictionaryIsFoldedWithoutErrorsThatNoRowReaches() {
        session.sql(
                "CREATE TABLE t AS SELECT CASE id % 4 WHEN 0 THEN '1' WHEN 1 THEN '2' WHEN 2 THEN 'x' END s FROM range(40000)");
        AtomicLong calls = new AtomicLong();
        session.udf()
                .register(
                        "parse",
                        (UDF1<String, Integer>) s -> s == null ? 10 : Integer.parseInt(s),
                        DataTypes.IntegerType);
        session.udf()
                .register(
                        "width",
                        (UDF1<String, Integer>) s -> {
                            calls.addAndGet(s == null ? 0 : 1);
                            return s == null ? 10 : s.length();
                        },
                        DataTypes.IntegerType);
        assertThat(rows(session, "SELECT sum(parse(s)) FROM t WHERE s IS DISTINCT FROM 'x'"))
                .isEqualTo("[[130000]]");
        assertThat(rows(session, "SELECT sum(width(s)) FROM t")).isEqualTo("[[130000]]");
        assertThat(calls).hasValue(6);
        failure(session, "SELECT sum(parse(s)) FROM t", "38000", "NumberFormatException");
    }

    @Test
    void aBuiltInIsHiddenOnlyWhereItsNameIsWrittenLater() {
        session.sql("CREATE TEMP VIEW early AS SELECT concat('a', 'b') c");
        session.sql("CREATE VIEW lasting AS SELECT concat('a', 'b') c");
        session.udf().register("concat", (UDF2<String, String, String>) (a, b) -> b + a, DataTypes.StringType);
        session.sql("CREATE TEMP VIEW late AS SELECT concat('a', 'b') c, (SELECT c FROM early) d");
        assertThat(rows(session, "SELECT concat('a', 'b'), 'a' || 'b', * FROM early, lasting, late"))
                .isEqualTo("[[ba,ab,ab,ab,ba,ab]]");
        failure(session, "CREATE VIEW v AS SELECT concat('a', 'b') c", "42K0F", "`concat`");
        assertThatThrownBy(() -> session.udf().register("COUNT", (LongUnaryOperator) x -> x))
                .hasMessageContaining("42939");
    }

    @Test
    void functionsAreListedAndBelongToOneSession() {
        UserDefinedFunction twice = udf((LongUnaryOperator) x -> 2 * x);
        session.udf().register("twice", twice);
        assertThat(rows(session, "SHOW USER FUNCTIONS")).isEqualTo("[[twice]]");
        assertThat(rows(session, "SHOW FUNCTIONS LIKE 'twi*'")).isEqualTo("[[twice]]");
        assertThat(rows(session, "SHOW SYSTEM FUNCTIONS LIKE 'twi*'")).isEqualTo("[]");
        assertThat(rows(session, "DESCRIBE FUNCTION twice")).contains("twice(bigint) -> bigint");
        DataFrame both = session.range(2, 3).select(twice.apply(twice.apply(col("id"))), callUDF("twice", col("id")));
        assertThat(both.columns()).containsExactly("UDF(UDF(id))", "twice(id)");
        assertThat(both.first()).hasToString("[8,4]");
        try (Session other = session.newSession()) {
            failure(other, "SELECT twice(1)", "42883", "twice");
        }
    }
}

package dev.sinter.printer;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.analytic.WindowFunctions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionPrinterTest {
    private final Session session = Session.builder()
            .config("codegen", "off")
            .config("time_zone", "America/Los_Angeles")
            .build();

    @AfterEach
    void close() {
        session.close();
    }

    private static List<String> lines() throws IOException {
        List<String> lines = Files.readAllLines(Path.of("src/test/resources/printer/expressions.txt"));
        return lines.subList(1, lines.size());
    }

    private DataFrame select(String list, String rest) throws IOException {
        return session.sql("SELECT " + list + " FROM " + lines().get(0) + " " + rest);
    }

    private String assertRoundTrip(DataFrame query) {
        String sql = query.toSql();
        DataFrame again = session.sql(sql);
        assertThat(again.dtypes()).as(sql).isEqualTo(query.dtypes());
        assertThat(again.collectAsList()).as(sql).containsExactlyInAnyOrderElementsOf(query.collectAsList());
        return sql;
    }

    /** A scalar function's examples, and the same under each of its other names. */
    private static List<String> examples() {
        FunctionRegistry functions = FunctionRegistry.builtIn();
        List<String> calls = new ArrayList<>();
        for (String name : functions.names()) {
            for (SqlFunction overload : functions.describe(name)) {
                String call = overload.example().split(" => ", -1)[0];
                if (call.isEmpty() || functions.isAggregate(name) || isWindowFunction(call)) {
                    continue;
                }
                for (String synonym : overload.names().split(" ", -1)) {
                    if (call.startsWith(synonym + "(")) {
                        call = "`" + name + "`" + call.substring(synonym.length());
                    }
                }
                calls.add(call);
            }
        }
        return calls;
    }

    private static boolean isWindowFunction(String call) {
        return List.of(WindowFunctions.NAMES.split(" ", -1)).contains(call.split("\\(", -1)[0]);
    }

    @Test
    void everyFunctionPrints() {
        assertThat(examples())
                .hasSizeGreaterThan(300)
                .allSatisfy(call -> assertRoundTrip(session.sql("SELECT " + call)));
    }

    @Test
    void literalsOperatorsAndLambdasPrint() throws IOException {
        assertThat(lines().subList(1, lines().size())).allSatisfy(list -> assertRoundTrip(select(list, "")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "upper(s), nvl2(s, sum(i), 0), transform(a, x -> x + max(i)), typeof(sum(i)) ; GROUP BY s, a",
                "struct(sum(i), count(*) AS n), to_json(struct(max(s))), sqrt(count(*)), array(min(i), 1.5) ; ",
                "struct(rank() OVER (ORDER BY i)), nvl2(count(*) OVER (), 1, 2), coalesce(lag(i) OVER (ORDER BY i), 1) ; ",
                "year(t), sqrt(i) ; GROUP BY CAST(t AS DATE), CAST(i AS DOUBLE)",
                "i BETWEEN 1 AND 4, nullif(1, i) ; GROUP BY i >= 1, i <= 4, 1 = i",
                "abs(i + 1), transform(a, x -> abs(i + 1) + x), concat(s, grouping(s)) ; GROUP BY ROLLUP(i + 1, a, s)",
                "abs(1 + i), struct(1 + i, s), regexp_replace(s, 'a', max(s)) ; GROUP BY i + 1, s",
                "abs(rank() OVER (ORDER BY i)), transform(a, x -> x + abs(sum(i) OVER ())) ; ",
                "abs(i) AS j, abs(j) + 1 AS k, transform(a, x -> x + k) ; ",
                "* EXCEPT (r.x) ; "
            })
    void argumentsFollowWhatAnalysisReplaces(String query) throws IOException {
        String[] parts = query.split(";", -1);
        assertRoundTrip(select(parts[0], parts[1]));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CAST('NaN' AS DOUBLE)",
                "CAST('-Infinity' AS FLOAT)",
                "CAST(1.5 AS DECIMAL(20, 4))",
                "CAST(X'ff00' AS STRING)",
                "timestamp_micros(-9223372036854775808L)",
                "date_from_unix_date(-2147483648)",
                "make_interval(1, 2, 3, 4, 5, 6, -7.000008)",
                "make_interval(0, 0, 0, 0, 2147483647, 2147483647, 999999999999)",
                "array(named_struct('a b', map(1, CAST(NULL AS DATE)), 'c', CAST(array() AS ARRAY<BINARY>)))",
                "CAST(map() AS MAP<STRING, TINYINT>)",
                "struct()"
            })
    void aComputedConstantKeepsItsValueAndType(String constant) {
        assertRoundTrip(session.sql("SELECT CAST(c AS STRING), typeof(c), hash(to_json(array(CAST(c AS STRING))))"
                + " FROM VALUES (" + constant + ") AS t(c)"));
    }

    @Test
    void anyTextAndAnyDoubleIsReadBack() {
        Random random = new Random(1);
        int[] alphabet = "'\"\\`${}%_u0nZ \n\r\0\u007f\u2028é😀".codePoints().toArray();
        for (int i = 0; i < 200; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(8, 0, alphabet.length).forEach(index -> text.appendCodePoint(alphabet[index]));
            double number = Double.longBitsToDouble(random.nextLong());
            float single = Float.intBitsToFloat(random.nextInt());
            String sql = assertRoundTrip(session.sql("SELECT ? AS a, ? AS b, ? AS c", text.toString(), number, single));
            assertThat(sql).doesNotContain("${").doesNotContain("\0");
        }
    }

    @Test
    void fieldsAreSetDroppedAndReadByPosition() throws IOException {
        assertRoundTrip(select("r, i", "")
                .select(
                        col("r").withField("x", col("i").plus(1)).as("changed"),
                        col("r").withField("z", lit("'")).dropFields("y z").as("dropped")));
        assertRoundTrip(session.sql("SELECT v.* FROM (SELECT named_struct('a', 1, 'A', 2) AS v)"));
    }

    @Test
    void charColumnsArePadded() {
        session.sql("CREATE TABLE codes (c CHAR(3), e CHAR(5))");
        session.sql("INSERT INTO codes VALUES ('a', 'a')");
        assertRoundTrip(session.sql("SELECT c = 'a', c = e, c IN ('a', 'abcdef'), c BETWEEN 'a' AND 'b' FROM codes"));
    }

    @Test
    void anOperandIsWrittenOnce() {
        String nested = "id";
        for (int i = 0; i < 8; i++) {
            nested = "nullif(" + nested + ", " + i + ")";
        }
        assertThat(assertRoundTrip(session.sql("SELECT " + nested + " AS v FROM range(10)")))
                .containsOnlyOnce("`id`");
        assertThat(assertRoundTrip(session.sql("SELECT rand(7) BETWEEN 0.2 AND 0.6 AS v FROM range(20)")))
                .containsOnlyOnce("rand(7)");
    }

    @Test
    void aLongSumIsNotNested() {
        assertThat(assertRoundTrip(session.sql("SELECT id" + " + id".repeat(500) + " AS v FROM range(2)")))
                .doesNotContain("((");
    }

    @Test
    void aVariableInAFieldNameIsRefused() {
        DataFrame query = session.sql("SELECT CAST(NULL AS STRUCT<`${a}`: INT>) AS v");
        assertThatThrownBy(query::toSql)
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo("0A000"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hour(t)",
                "CAST(t AS STRING)",
                "TRY_CAST(s AS TIMESTAMP)",
                "CAST(array(t) AS ARRAY<DATE>)",
                "t > d",
                "t + INTERVAL 1 MONTH",
                "from_unixtime(i)",
                "unix_timestamp('2024', 'yyyy')",
                "to_json(struct(t))",
                "transform(a, x -> date_trunc('day', t))",
                "current_date()"
            })
    void whatDependsOnAnEarlierTimeZoneIsRefused(String item) throws IOException {
        DataFrame query = select(item, "");
        session.sql("SET TIME ZONE 'Asia/Tokyo'");
        assertThatThrownBy(query::toSql).hasMessageContaining("time zone Asia/Tokyo");
    }

    @Test
    void whatDoesNotDependOnAnEarlierTimeZonePrints() throws IOException {
        DataFrame query = select(
                "t, unix_micros(t), upper(s), s LIKE 'a%', regexp_replace(s, 'a', i), TRY_CAST(s AS INT), year(d), -i,"
                        + " transform(a, x -> x + i), round(m, 1), rand() < 1, now() > t, CAST(d AS STRING)",
                "");
        session.sql("SET TIME ZONE 'Asia/Tokyo'");
        assertRoundTrip(query);
    }

    @Test
    void noFunctionChangesItsMeaningWithTheTimeZone() {
        List<DataFrame> queries = new ArrayList<>();
        for (String call : examples()) {
            queries.add(session.sql("SELECT " + call));
        }
        session.sql("SET TIME ZONE 'Asia/Tokyo'");
        for (DataFrame query : queries) {
            try {
                assertRoundTrip(query);
            } catch (SinterException refusal) {
                assertThat(refusal).hasMessageContaining("time zone Asia/Tokyo");
            }
        }
    }
}

package dev.sinter.printer;

import static dev.sinter.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Resources;
import dev.sinter.DataFrame;
import dev.sinter.Row;
import dev.sinter.RowFactory;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.UserAggregate;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.analytic.WindowFunctions;
import dev.sinter.parser.SqlParser;
import dev.sinter.types.DataTypes;
import dev.sinter.types.StructType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Aggregates, windows and generators, printed and parsed again. */
class GroupPrintingTest {
    private static final Session SESSION =
            Session.builder().config("codegen", "off").config("threads", "1").build();
    private static final List<String> QUERIES = new ArrayList<>();

    @BeforeAll
    static void createTable() throws IOException {
        List<String> script = SqlParser.splitScript(
                Resources.toString(Resources.getResource("printer/groups.sql"), StandardCharsets.UTF_8));
        script.subList(0, 2).forEach(SESSION::sql);
        QUERIES.addAll(script.subList(2, script.size()));
    }

    @AfterAll
    static void close() {
        SESSION.close();
    }

    private static void assertRoundTrip(DataFrame frame) {
        String sql = frame.toSql();
        DataFrame again = SESSION.sql(sql);
        assertThat(again.schema()).as(sql).isEqualTo(frame.schema());
        assertThat(values(again)).as(sql).containsExactlyInAnyOrderElementsOf(values(frame));
    }

    /** The last digits of a double depend on the order in which rows are added up. */
    private static List<String> values(DataFrame frame) {
        List<String> rows = new ArrayList<>();
        for (Row row : frame.collectAsList()) {
            rows.add(row.json().replaceAll("(\\.\\d{10})\\d+", "$1"));
        }
        return rows;
    }

    private static String print(String sql) {
        return SESSION.sql(sql).toSql();
    }

    @Test
    void queriesKeepTheirResults() {
        assertThat(QUERIES).isNotEmpty().allSatisfy(query -> assertRoundTrip(SESSION.sql(query)));
    }

    @Test
    void everyAggregateWindowFunctionAndGeneratorIsPrinted() {
        FunctionRegistry functions = FunctionRegistry.builtIn();
        List<String> windowFunctions = List.of(WindowFunctions.NAMES.split(" ", -1));
        List<String> queries = new ArrayList<>();
        for (String name : functions.names()) {
            for (SqlFunction function : functions.describe(name)) {
                String example = function.example().replaceFirst("(?s) => .*", "");
                // An example shows a long binary through a call around it.
                int inner = example.indexOf("(" + name + "(");
                String call = inner < 0
                        ? example.replaceFirst("^\\w+", name)
                        : example.substring(inner + 1, example.length() - 1);
                if (functions.isAggregate(name)) {
                    queries.add("SELECT " + call + " FROM (SELECT x FROM t ORDER BY x DESC)");
                    queries.add("SELECT k, " + call + " FILTER (WHERE x <> 2) FROM t GROUP BY ROLLUP (k)");
                    queries.add("SELECT " + call + " OVER (PARTITION BY k) FROM t");
                } else if (windowFunctions.contains(name)) {
                    queries.add("SELECT x, " + call + " OVER (ORDER BY x DESC) FROM t");
                } else if (functions.isGenerator(name)) {
                    queries.add("SELECT x, " + call + " FROM t");
                    queries.add("SELECT * FROM " + call);
                }
            }
        }
        assertThat(queries).hasSizeGreaterThan(150).allSatisfy(query -> assertRoundTrip(SESSION.sql(query)));
    }

    @Test
    void dataFrameOperationsKeepTheirResults() {
        DataFrame frame = SESSION.table("t").drop("m");
        assertThat(List.of(
                        frame.groupBy("k").pivot("s").sum("x"),
                        frame.cube("k", "s").count(),
                        frame.describe(),
                        frame.summary(),
                        frame.stat().crosstab("k", "s"),
                        frame.stat().freqItems(new String[] {"k", "s"}, 0.5),
                        frame.na().fill(0).na().drop(),
                        frame.distinct(),
                        frame.orderBy(col("x").desc()).dropDuplicates("k")))
                .allSatisfy(GroupPrintingTest::assertRoundTrip);
    }

    @Test
    void theSessionsFunctionsAreCalledByName() {
        SESSION.udf().register("total", new Total(), DataTypes.LongType);
        SESSION.udf()
                .registerTableFunction(
                        "twice",
                        List.of(DataTypes.IntegerType),
                        StructType.fromDDL("v INT"),
                        call -> Stream.of(RowFactory.create(call.get(0)), RowFactory.create(call.get(0))));
        assertRoundTrip(SESSION.sql("SELECT total(DISTINCT k) FILTER (WHERE x > 0) FROM t"));
        assertRoundTrip(SESSION.sql("SELECT total(x) OVER (ORDER BY x) FROM t"));
        assertRoundTrip(SESSION.sql("SELECT x, v FROM t, LATERAL twice(k)"));
    }

    @Test
    void anAggregateOfSortedRowsSaysTheOrderItself() {
        assertThat(print("SELECT k, first(s) FROM (SELECT * FROM t ORDER BY x DESC) GROUP BY k"))
                .containsPattern("min_by\\(.*row_number\\(\\) OVER \\(PARTITION BY \\S+ ORDER BY \\S+ DESC\\)");
    }

    @Test
    void aFilterGuardsTheArgumentOfAWindowFunction() {
        assertThat(print("SELECT sum(1 / x) FILTER (WHERE x <> 0) OVER () AS s FROM t"))
                .containsPattern("sum\\(\\(?CASE WHEN");
    }

    @Test
    void groupingSetsOfMoreKeysThanSparkHasBitsAreRefused() {
        StringJoiner keys = new StringJoiner(", ");
        for (int i = 0; i <= Long.SIZE; i++) {
            keys.add("x + " + i);
        }
        assertThatThrownBy(() -> print("SELECT count(*) FROM t GROUP BY ROLLUP (" + keys + ")"))
                .isInstanceOfSatisfying(
                        SinterException.class,
                        error -> assertThat(error.sqlState()).isEqualTo("0A000"))
                .hasMessageContaining("grouping sets");
    }

    private static final class Total implements UserAggregate<Long, Long, Long> {
        private static final long serialVersionUID = 1;

        @Override
        public Long zero() {
            return 0L;
        }

        @Override
        public Long add(Long state, Long input) {
            return state + input;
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
}

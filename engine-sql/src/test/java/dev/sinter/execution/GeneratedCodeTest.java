package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.catalog.EntryName;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedCodeTest {
    @AutoClose
    private final Queries queries = new Queries();

    @BeforeEach
    void createTable() {
        queries.given("CREATE TABLE t AS SELECT id, CAST(id AS DOUBLE) AS d, CAST(id AS STRING) AS s FROM range(10)");
    }

    @Test
    void aColumnIsReadOnlyForRowsThatPassTheFilter() {
        String source = queries.source("SELECT sqrt(d) FROM t WHERE id % 2 = 0");
        String loop = source.substring(source.indexOf("for (int row"));
        assertThat(loop.indexOf("double column")).isGreaterThan(loop.indexOf("if ("));
    }

    @Test
    void columnsBesideAComputedOneAreNotCopied() {
        queries.given("""
                CREATE TABLE u AS
                SELECT id, nullif(id % 7, 0) AS n, nullif(concat('s', id % 5000), 's3') AS s, array(id) AS a FROM range(9000)""");
        assertThat(queries.source("SELECT d, id + 1 FROM t"))
                .contains(".carry(")
                .doesNotContain("double column");
        assertThat(queries.rows("SELECT s, n, id * 2, a, n AS again FROM u"))
                .hasSize(9000)
                .startsWith("s0,NULL,0,[0],NULL")
                .contains("NULL,5,10006,[5003],5")
                .endsWith("s3999,4,17998,[8999],4");
    }

    @Test
    void columnsStayBesideComputedValuesThatFillABatchEarly() {
        queries.given("CREATE TABLE u AS SELECT id, nullif(id % 7, 0) AS n FROM range(300)");
        List<String> rows = queries.rows("SELECT id, n, rpad(string(id), 50000, '.') FROM u");
        assertThat(rows).hasSize(300);
        for (int id = 0; id < 300; id++) {
            assertThat(rows.get(id)).startsWith(id + "," + (id % 7 == 0 ? "NULL" : "" + id % 7) + "," + id + ".");
        }
    }

    @Test
    void aCommonSubexpressionIsComputedOnce() {
        String query = "SELECT sqrt(d) + 1, sqrt(d) * 2 FROM t WHERE sqrt(d) > 2.9";
        assertThat(queries.source(query)).containsOnlyOnce(".squareRoot(");
        assertThat(queries.row(query)).isEqualTo("4.0,6.0");
    }

    @Test
    void aGuardedSubexpressionStaysGuarded() {
        assertThat(queries.rows(
                        "SELECT CASE WHEN id > 0 THEN 6 DIV id END, if(id = 0, 0, 6 DIV id), id = 0 OR 6 DIV id = 6,"
                                + " coalesce(id, 6 DIV id) FROM t WHERE id < 2"))
                .containsExactly("NULL,0,true,0", "6,6,true,1");
    }

    /** Gives another value each time. */
    public static final class Counter {
        private Counter() {}

        @Scalar(deterministic = false)
        public static long next(AtomicLong calls) {
            return calls.incrementAndGet();
        }
    }

    @Test
    void aCallThatIsNotDeterministicRunsOnceForEachRowAndPlace() {
        queries.inEachMode(() -> {
            Expression next = Call.of(Implementation.of(Counter.class, "next", new AtomicLong()), AtomicType.LONG);
            List<Alias> columns = List.of(new Alias(next, "a"), new Alias(next, "b"));
            queries.session.createTempView(
                    "drawn",
                    EntryName.Lifetime.TEMPORARY,
                    new Project(columns, queries.plan("SELECT * FROM range(2)")),
                    true);
            assertThat(queries.run(queries.plan("SELECT a, a * a, b FROM drawn")))
                    .containsExactly("1,1,2", "3,9,4");
        });
    }

    @Test
    void aLoopUnderABlockingOperatorHasNoStopCheck() {
        String join = " FROM t a JOIN t b ON a.id % 2 = b.id % 2";
        assertThat(queries.source("SELECT a.d, b.d" + join)).containsPattern("for \\(.*shouldStop");
        assertThat(queries.source("SELECT max(a.d * b.d)" + join)).doesNotContainPattern("for \\(.*shouldStop");
    }

    @Test
    void otherConstantsGiveTheSameSource() {
        String query = "SELECT id + %d, s || '%s' FROM t WHERE d * d > %d LIMIT %d";
        assertThat(queries.source(query.formatted(1, "a", 2, 3)))
                .isEqualTo(queries.source(query.formatted(70, "other", 50, 4)));
        assertThat(queries.rows(query.formatted(1, "a", 2, 1))).containsExactly("3,2a");
        assertThat(queries.rows(query.formatted(70, "other", 50, 4))).containsExactly("78,8other", "79,9other");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\"); marker(\"", "*/ marker /*", "\\u000a marker \\u0022", "marker\n} {", "$marker ${row}"})
    void usersTextIsNeverInTheSource(String text) {
        String name = "`" + text + "`";
        String literal = "'" + text.replace("\\", "\\\\") + "'";
        queries.given("CREATE TEMPORARY VIEW marker AS SELECT s AS " + name + " FROM t");
        String query = "SELECT max(" + name + " || " + literal + ") AS " + name + " /* marker \\u000a */ FROM marker "
                + name + " WHERE " + name + " || '' NOT IN (" + literal + ", 'x') GROUP BY instr(" + name + ", "
                + literal + ")";
        assertThat(queries.source(query)).doesNotContain("marker", "\"", "\\", "/*", "//");
        assertThat(queries.row(query)).isEqualTo("9" + text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"length(concat_ws('-', s, 'x', s))", "big * big", "items[CAST(id % 2 AS INT)]", "array(id, 1)[0]"
            })
    void fusedCodeAllocatesNothingForARow(String expression) {
        int rows = 400_000;
        queries.given(
                "CREATE TABLE wide AS SELECT id, CAST(id AS STRING) AS s, CAST(id * 1000000000000 AS DECIMAL(38, 0)) AS big,"
                        + " array(id, 7) AS items FROM range(" + rows + ")",
                "SET threads = 1");
        LogicalPlan plan = queries.plan("SELECT max(" + expression + ") FROM wide");
        List<String> expected = queries.run(plan);
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        List<String> actual = queries.run(plan);
        // The smallest object has 16 bytes.
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(4L * rows);
        assertThat(actual).isEqualTo(expected);
    }

    @Test
    void explainMarksFusedOperatorsWithTheirStage() {
        assertThat(queries.explain("SELECT id % 7, count(*) FROM range(1000000) GROUP BY 1 ORDER BY 1"))
                .containsOnlyOnce("Exchange")
                .contains("Exchange SinglePartition");
        String query = "SELECT id % 7000, count(*) FROM range(1000000) GROUP BY 1";
        assertThat(queries.explain(query))
                .startsWith("== Physical Plan ==\n")
                .containsSubsequence(
                        "*(2) HashAggregate(",
                        "+- Exchange hashpartitioning(",
                        "+- *(1) HashAggregate(",
                        "partial_count",
                        "+- *(1) Range");
        assertThat(queries.run(queries.plan("EXPLAIN EXTENDED " + query)).get(0))
                .containsSubsequence(
                        "== Parsed Logical Plan ==",
                        "== Analyzed Logical Plan ==",
                        "== Optimized Logical Plan ==",
                        "== Physical Plan ==");
        assertThat(queries.run(queries.plan("EXPLAIN CODEGEN " + query)).get(0))
                .containsSubsequence(
                        "Found 2 WholeStageCodegen subtrees.",
                        "== Subtree 1 / 2 (maxMethodCodeSize:",
                        "*(1) Range",
                        "class GeneratedIteratorForCodegenStage1 extends BufferedRowIterator",
                        "== Subtree 2 / 2");
        queries.given("SET codegen = off");
        assertThat(queries.explain(query)).contains("HashAggregate(").doesNotContain("*(");
    }

    @Test
    void explainRunsNoSubquery() {
        assertThat(queries.explain("SELECT id FROM t WHERE id > (SELECT max(1 DIV id) FROM t)"))
                .contains("subquery1():");
    }
}

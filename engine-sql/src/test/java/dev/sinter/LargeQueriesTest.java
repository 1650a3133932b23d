package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;
import static dev.sinter.SmallStack.list;
import static dev.sinter.SmallStack.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers at the sizes that docs/limits.md promises, over a stored table and from a thread with a small stack. */
class LargeQueriesTest {
    private static void check(String codegen, Consumer<Session> test) {
        SmallStack.run(() -> {
            try (Session session = Session.builder().config("codegen", codegen).build()) {
                session.sql("CREATE TABLE t AS SELECT id AS a, (id + 1) % 10 AS b FROM range(10)");
                test.accept(session);
            }
        });
    }

    /** The sum of a column of bigints. */
    private static long total(DataFrame frame, int column) {
        return frame.collectAsList().stream()
                .mapToLong(row -> row.getLong(column))
                .sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"strict", "off"})
    void wideTables(String codegen, @TempDir Path folder) {
        check(codegen, session -> {
            session.sql("CREATE TABLE w AS SELECT " + list(2_000, ", ", i -> "a + " + i + " AS c" + i) + " FROM t");
            session.sql("INSERT INTO w SELECT * FROM w");
            List<Row> sorted =
                    session.sql("SELECT DISTINCT * FROM w ORDER BY ALL DESC").collectAsList();
            assertThat(sorted).hasSize(10);
            assertThat(sorted.get(0).getLong(1_999)).isEqualTo(2_008);
            String sums = "SELECT " + list(1_000, ", ", i -> "sum(c" + i + ")") + " FROM w";
            assertThat(total(session.sql(sums), 999)).isEqualTo(90 + 20 * 999);
            assertThat(total(session.sql(sums + " GROUP BY c1999"), 999)).isEqualTo(90 + 20 * 999);
            String counts = "SELECT " + list(70, ", ", i -> "count(DISTINCT c" + i + " % " + (i + 1) + ")")
                    + ", max(c0) FROM w";
            Row distinct = session.sql(counts).first();
            for (int i = 0; i < 70; i++) {
                assertThat(distinct.getLong(i)).isEqualTo(Math.min(10, i + 1));
            }
            assertThat(total(session.sql(counts + " GROUP BY ROLLUP (c0 % 2)"), 69))
                    .isEqualTo(20);
            for (String format : List.of("parquet", "csv", "json")) {
                String path = folder.resolve(format).toString();
                session.table("w").write().format(format).save(path);
                DataFrame read = session.read()
                        .format(format)
                        .schema(session.table("w").schema())
                        .load(path);
                assertThat(total(read, 1_999)).isEqualTo(90 + 20 * 1_999);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"strict", "off"})
    void longConditions(String codegen) {
        check(codegen, session -> {
            String branches = list(2_000, " ", i -> "WHEN a * 200 = " + i + " THEN b + " + i);
            assertThat(total(session.sql("SELECT CASE " + branches + " END FROM t"), 0))
                    .isEqualTo(45 * 201);
            String where = "SELECT a FROM t WHERE ";
            assertThat(total(session.sql(where + list(5_000, " AND ", i -> "a * 1000 <> " + i)), 0))
                    .isEqualTo(35);
            assertThat(total(session.sql(where + "a * 20000 IN (" + list(100_000, ",", i -> "" + i) + ")"), 0))
                    .isEqualTo(10);
            Column any = repeat(
                    5_000,
                    lit(false),
                    (before, i) -> before.or(col("a").multiply(1_000).equalTo(i)));
            assertThat(total(session.table("t").filter(any), 0)).isEqualTo(10);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"strict", "off"})
    void longChainsOfOperatorsGoFromLeftToRight(String codegen) {
        check(codegen, session -> {
            Column difference = repeat(5_000, col("a"), (before, i) -> before.minus(col("b")));
            assertThat(total(session.table("t").select(difference), 0)).isEqualTo(45 - 5_000 * 45);
            // Each 1 is rounded away, though their sum would not be.
            assertThat(session.sql("SELECT 1e17" + " + a".repeat(5_000) + " FROM t WHERE a = 1")
                            .first()
                            .getDouble(0))
                    .isEqualTo(1e17);
            String overflows = "SELECT 9223372036854774000" + " + a".repeat(2_500) + " - a".repeat(2_500) + " FROM t";
            assertThatThrownBy(() -> session.sql(overflows).collectAsList()).hasMessageContaining("22003");
            assertThat(session.sql("SELECT a" + " || b".repeat(5_000) + " FROM t WHERE a = 1")
                            .first()
                            .getString(0))
                    .isEqualTo("1" + "2".repeat(5_000));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"strict", "off"})
    void manyInputs(String codegen) {
        check(codegen, session -> {
            assertThat(total(session.sql(list(1_000, " UNION ", i -> "SELECT a + " + i + " FROM t")), 0))
                    .isEqualTo(1_008 * 1_009 / 2);
            DataFrame table = session.table("t");
            assertThat(total(repeat(999, table, (all, i) -> all.union(table)), 0))
                    .isEqualTo(45_000);
            for (boolean star : new boolean[] {true, false}) {
                String joins =
                        list(59, " ", i -> "JOIN t t" + (i + 1) + " ON t" + (i + 1) + ".a = t" + (star ? 0 : i) + ".b");
                String sql = "SELECT t0.a * t59.a FROM t t0 " + joins;
                assertThat(total(session.sql(sql), 0)).isEqualTo(240);
            }
            assertThat(total(session.sql("VALUES " + list(100_000, ",", i -> "(" + i + "L)")), 0))
                    .isEqualTo(99_999L * 50_000);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"strict", "off"})
    void longChainsOfSteps(String codegen) {
        check(codegen, session -> {
            DataFrame start = session.table("t").withColumn("x0", col("a"));
            DataFrame added = repeat(
                    1_000,
                    start,
                    (frame, i) -> frame.withColumn(
                            "x" + (i + 1), col("x" + i).plus(col("x" + i)).minus(col("a"))));
            assertThat(total(added.select("x1000"), 0)).isEqualTo(45);
            DataFrame filtered = repeat(1_000, start, (frame, i) -> frame.filter(col("a").notEqual(2 * i)));
            assertThat(total(filtered, 0)).isEqualTo(25);
            assertThat(filtered.schema().size()).isEqualTo(3);
            assertThat(filtered.cache().count()).isEqualTo(5);
            filtered.unpersist().write().saveAsTable("saved");
            assertThat(session.table("saved").count()).isEqualTo(5);
            filtered.createTempView("filtered");
            assertThat(total(session.sql("SELECT x.a FROM filtered x JOIN filtered y USING (a)"), 0))
                    .isEqualTo(25);
            List<String> tables = new ArrayList<>(List.of("q0 AS (SELECT a FROM t)"));
            for (int i = 0; i < 1_000; i++) {
                tables.add("q" + (i + 1) + " AS (SELECT a + 1 AS a FROM q" + i + ")");
            }
            assertThat(total(session.sql("WITH " + String.join(", ", tables) + " SELECT a FROM q1000"), 0))
                    .isEqualTo(10_045);
        });
    }

    /** As written, each of these begins with a cross product of half its tables. */
    @ParameterizedTest
    @ValueSource(strings = {"on", "off"})
    void joinsOfMoreTablesThanTheSearchTakes(String codegen) {
        check(codegen, session -> {
            session.conf().set("query_timeout", "60s");
            session.sql("INSERT INTO t VALUES (9223372036854775807, NULL)");
            for (int tables : new int[] {64, 130}) {
                String from = " FROM " + list(tables, ", ", i -> "t t" + (2 * i < tables ? 2 * i : 2 * i - tables + 1));
                String chain = list(tables - 1, " AND ", i -> "t" + i + ".b = t" + (i + 1) + ".a");
                // Row a leads to row a + 1, so the last table's row is tables - 1 further on.
                Row row = session.sql(
                                "SELECT count(*), max(t" + (tables - 1) + ".a)" + from + " WHERE t0.a = 2 AND " + chain)
                        .first();
                assertThat(row).isEqualTo(RowFactory.create(1L, (1L + tables) % 10));
                String amid = list(
                        tables,
                        " CROSS JOIN ",
                        i -> "t t" + (2 * i < tables ? 2 * i : 2 * i - tables + 1)
                                + (i == tables / 2
                                        ? " LEFT JOIN t z ON z.a = t0.b + 5 ANTI JOIN t y ON y.a = z.b + 7"
                                        : ""));
                // Rows 9, 0, 1, 2 and 3 have a z. The anti join drops row 3, and the last condition row 0.
                assertThat(session.sql("SELECT count(*), count(z.a) FROM " + amid + " WHERE " + chain
                                        + " AND (z.a IS NULL OR z.a <> t3.a * 2)")
                                .first())
                        .isEqualTo(RowFactory.create(8L, 3L));
                // These keys can overflow, so they keep their order. The first sum is guarded by the test before it.
                String failing = list(tables - 1, " AND ", i -> "(t" + i + ".a + 1) % 10 = t" + (i + 1) + ".a");
                assertThat(total(session.sql("SELECT count(*)" + from + " WHERE t0.b >= 0 AND " + failing), 0))
                        .isEqualTo(10);
                String guarded = " WHERE " + chain + " AND t0.a <> t9.b + 1 - t9.b AND 10 div (t0.a - 1) + t7.a > 100";
                assertThat(total(session.sql("SELECT count(*)" + from + guarded), 0))
                        .isZero();
            }
            String outer = list(70, " ", i -> "LEFT JOIN t u" + i + " ON u" + i + ".a = x.a + " + i % 3);
            assertThat(total(
                            session.sql(
                                    "SELECT count(u69.a) FROM t x CROSS JOIN t z JOIN t y ON y.a = x.b AND y.b = z.a "
                                            + outer),
                            0))
                    .isEqualTo(10);
        });
    }

    @Test
    void aHugePlanOverFewRowsIsNotCompiled() {
        check("on", session -> {
            DataFrame joined =
                    session.sql("SELECT * FROM t " + list(200, " ", i -> "FULL JOIN t t" + i + " USING (a)"));
            long before = session.codegenMetrics().compilations();
            assertThat(total(joined, 201)).isEqualTo(45);
            assertThat(session.codegenMetrics().compilations()).isEqualTo(before);
        });
    }
}

package dev.sinter.bench.workload;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Session;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A query that is large in one way, as programs write them, and that can be built at any size up to its full one. */
public record LargeQuery(String name, int fullSize, BiFunction<Session, Integer, DataFrame> builder) {
    public static final List<LargeQuery> ALL = List.of(
            sql("Columns selected", 2_000, n -> "SELECT " + list(n, ", ", i -> "c" + i + " + 1") + " FROM wide"),
            sql("Columns sorted", 2_000, n -> "SELECT " + columns(n) + " FROM wide ORDER BY " + columns(n)),
            sql("Columns made distinct", 2_000, n -> "SELECT DISTINCT " + columns(n) + " FROM wide"),
            sql("Aggregates", 1_000, n -> "SELECT " + sums(n) + " FROM wide"),
            sql("Aggregates by group", 1_000, n -> "SELECT " + sums(n) + " FROM wide GROUP BY c1999"),
            sql(
                    "CASE branches",
                    2_000,
                    n -> "SELECT CASE " + list(n, " ", i -> "WHEN a = " + i + " THEN b + " + i) + " END FROM t"),
            sql("AND terms", 5_000, n -> "SELECT a FROM t WHERE " + list(n, " AND ", i -> "a <> " + 2 * i)),
            sql("OR terms", 5_000, n -> "SELECT a FROM t WHERE " + list(n, " OR ", i -> "a + b = " + i + " + b * b")),
            sql("`+` terms", 5_000, n -> "SELECT " + list(n, " + ", i -> "c" + i % 2_000) + " FROM wide"),
            sql("Concatenated terms", 5_000, n -> "SELECT " + list(n, " || ", i -> "s") + " FROM t"),
            filter("`Column.and` calls", 5_000, (all, i) -> all.and(col("a").notEqual(2 * i)), lit(true)),
            filter(
                    "`Column.or` calls",
                    5_000,
                    (any, i) -> any.or(col("a").equalTo(i).and(col("b").gt(i))),
                    lit(false)),
            new LargeQuery(
                    "`Column.plus` calls",
                    5_000,
                    (session, n) -> session.table("t").select(repeat(n, col("a"), (sum, i) -> sum.plus(col("b"))))),
            sql("IN list", 100_000, n -> "SELECT a FROM t WHERE a IN (" + list(n, ", ", i -> "" + 3 * i) + ")"),
            sql("VALUES rows", 100_000, n -> "VALUES " + list(n, ", ", i -> "(" + i + ", 'v" + i + "')")),
            sql(
                    "UNION ALL inputs",
                    1_000,
                    n -> list(n, " UNION ALL ", i -> "SELECT a + " + i + " FROM t WHERE b > " + i)),
            sql("UNION inputs", 1_000, n -> list(n, " UNION ", i -> "SELECT a + " + i + " FROM t")),
            steps(
                    "`union` calls",
                    1_000,
                    (all, i) -> all.union(all.sparkSession().table("t").filter(col("a").gt(i)))),
            sql("Tables joined in a chain", 60, n -> joins(n, i -> "t" + i + ".b")),
            sql("Tables joined in a star", 60, n -> joins(n, i -> "t0.b")),
            sql("Tables joined in a shuffled order", 200, LargeQuery::shuffledJoins),
            sql(
                    "Left joins",
                    200,
                    n -> "SELECT " + list(n, ", ", i -> "t" + i + ".b") + " FROM t t0 "
                            + list(n - 1, " ", i -> "LEFT JOIN t t" + (i + 1) + " ON t" + (i + 1) + ".a = t0.a")),
            sql(
                    "`FULL JOIN ... USING`",
                    200,
                    n -> "SELECT * FROM (SELECT a FROM t) "
                            + list(n, " ", i -> "FULL JOIN (SELECT a, b AS b" + i + " FROM t) USING (a)")),
            sql(
                    "Windows with different partitions",
                    150,
                    n -> "SELECT " + list(n, ", ", i -> "sum(c0) OVER (PARTITION BY c" + (i + 1) + ")") + " FROM wide"),
            sql(
                    "Distinct aggregates",
                    200,
                    n -> "SELECT " + list(n, ", ", i -> "count(DISTINCT c" + i + ")") + " FROM wide"),
            sql(
                    "OR pairs",
                    5_000,
                    n -> "SELECT a FROM t WHERE " + list(n, " OR ", i -> "(a = " + i + " AND b = " + i % 97 + ")")),
            steps("`withColumn` calls", 1_000, (frame, i) -> frame.withColumn("x" + i, col("a").plus(i))),
            steps(
                    "`withColumn` calls that read the last",
                    1_000,
                    (frame, i) -> frame.withColumn("x" + i, last(i).plus(1))),
            steps(
                    "`withColumn` calls that read it twice",
                    1_000,
                    (frame, i) ->
                            frame.withColumn("x" + i, last(i).plus(last(i)).mod(1_001))),
            steps("`withColumn` calls that replace one", 1_000, (frame, i) -> frame.withColumn("a", col("a").plus(1))),
            steps("`filter` calls", 1_000, (frame, i) -> frame.filter(col("a").notEqual(2 * i))),
            sql(
                    "Chained CTEs",
                    1_000,
                    n -> "WITH q0 AS (SELECT a, b FROM t), "
                            + list(
                                    n,
                                    ", ",
                                    i -> "q" + (i + 1) + " AS (SELECT a + 1 AS a, b FROM q" + i + " WHERE b <> " + 2 * i
                                            + ")")
                            + " SELECT * FROM q" + n));

    /** Creates the tables that the queries read. */
    public static void createTables(Session session) {
        session.sql("CREATE TABLE t AS SELECT id AS a, nullif(id * 7 % 100, 3) AS b, string(id) AS s FROM range(100)");
        session.sql("CREATE TABLE wide AS SELECT " + list(2_000, ", ", i -> "id * " + i + " % 97 AS c" + i)
                + " FROM range(100)");
    }

    private static LargeQuery sql(String name, int fullSize, IntFunction<String> text) {
        return new LargeQuery(name, fullSize, (session, n) -> session.sql(text.apply(n)));
    }

    private static LargeQuery steps(String name, int fullSize, BiFunction<DataFrame, Integer, DataFrame> step) {
        return new LargeQuery(name, fullSize, (session, n) -> repeat(n, session.table("t"), step));
    }

    private static LargeQuery filter(
            String name, int fullSize, BiFunction<Column, Integer, Column> step, Column first) {
        return new LargeQuery(name, fullSize, (session, n) -> session.table("t").filter(repeat(n, first, step)));
    }

    private static <T> T repeat(int times, T first, BiFunction<T, Integer, T> step) {
        T result = first;
        for (int i = 0; i < times; i++) {
            result = step.apply(result, i);
        }
        return result;
    }

    private static Column last(int step) {
        return col(step == 0 ? "a" : "x" + (step - 1));
    }

    private static String joins(int tables, IntFunction<String> key) {
        return "SELECT " + list(tables, " + ", i -> "t" + i + ".b") + " FROM t t0 "
                + list(tables - 1, " ", i -> "JOIN t t" + (i + 1) + " ON t" + (i + 1) + ".a = " + key.apply(i));
    }

    /** The even tables come first, so no two neighbours in the text are joined to each other. */
    private static String shuffledJoins(int tables) {
        return "SELECT count(*) FROM " + list(tables, ", ", i -> "t t" + (2 * i < tables ? 2 * i : 2 * i - tables + 1))
                + " WHERE " + list(tables - 1, " AND ", i -> "t" + i + ".a = t" + (i + 1) + ".a");
    }

    private static String columns(int count) {
        return list(count, ", ", i -> "c" + i);
    }

    private static String sums(int count) {
        return list(count, ", ", i -> "sum(c" + i + ")");
    }

    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}

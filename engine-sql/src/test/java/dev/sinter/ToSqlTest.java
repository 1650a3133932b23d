package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.count;
import static dev.sinter.Functions.lit;
import static dev.sinter.Functions.rand;
import static dev.sinter.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DataFrame programs, printed as SQL and parsed again. */
class ToSqlTest {
    public record Sale(String city, int amount) {}

    private final Session session = Session.builder().config("codegen", "off").build();

    @BeforeEach
    void createTable() {
        session.sql("CREATE TABLE t AS SELECT * FROM VALUES (1, 'x', 30), (2, 'y', 10), (2, 'y', 10), (3, NULL, 20),"
                + " (NULL, 'x', 40) AS v(a, b, c)");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private DataFrame table() {
        return session.table("t");
    }

    private static List<String> rows(Dataset<?> data) {
        return data.toDF().collectAsList().stream().map(Row::toString).toList();
    }

    private String same(Dataset<?> data) {
        String sql = data.toSql();
        DataFrame again = session.sql(sql);
        assertThat(again.dtypes()).as("%s", sql).isEqualTo(data.dtypes());
        assertThat(rows(again)).as("%s", sql).containsExactlyInAnyOrderElementsOf(rows(data));
        return sql;
    }

    private String sameInOrder(Dataset<?> data) {
        String sql = same(data);
        assertThat(rows(session.sql(sql))).as("%s", sql).isEqualTo(rows(data));
        return sql;
    }

    private static void refused(ThrowingCallable printing, String what) {
        assertThatThrownBy(printing).isInstanceOfSatisfying(SinterException.class, error -> {
            assertThat(error.sqlState()).isEqualTo("0A000");
            assertThat(error.reason()).contains(what);
        });
    }

    @Test
    void anOrdinaryQueryIsOneSelect() {
        Dataset<Row> query = table().filter("c > 5")
                .groupBy("b")
                .agg(sum("a").as("total"))
                .filter("total > 0")
                .orderBy(col("total").desc())
                .limit(2);
        assertThat(sameInOrder(query))
                .isEqualTo("SELECT t1.`b`, sum(t1.`a`) AS `total` FROM `t` AS t1 WHERE (t1.`c` > 5) GROUP BY t1.`b`"
                        + " HAVING (sum(t1.`a`) > 0L) ORDER BY `total` DESC LIMIT 2");
    }

    @Test
    void theOutermostQueryStatesTheOrder() {
        Dataset<Row> sorted = table().orderBy(col("c").desc());
        assertThat(sameInOrder(sorted.limit(4).filter("a > 0").select("b"))).endsWith("`c` DESC");
        sameInOrder(sorted.select(col("a").as("c"), col("b").as("C")));
        sameInOrder(sorted.offset(1).limit(3).offset(1).drop("c"));
        sameInOrder(table().groupBy("b").agg(sum("c").as("s")).orderBy("s", "b").select("b"));
        sameInOrder(sorted.withColumn("r", rand(7)).filter("r < 0.9").drop("c"));
        sameInOrder(sorted.coalesce(1).select("a"));
    }

    @Test
    void constantsAreNeitherPositionsNorNarrowerTypes() {
        DataFrame constant = table().withColumn("k", lit(3));
        sameInOrder(constant.orderBy("k", "c").select("c"));
        same(constant.groupBy("k").count());
        same(constant.selectExpr("k * 1.5"));
        same(table().agg(count("a")).select(lit(1)));
        same(table().agg(count("a").as("n")).withColumn("one", lit(1)).drop("n"));
    }

    @Test
    void namesStayText() {
        String[] names = {"a`; DROP TABLE t; --", "", "t1", "T1", "x.y", "*/ '\\\n", "current_date", "cte1"};
        DataFrame named = table().selectExpr("a", "b", "c", "a + 1", "struct(a)", "c + 1", "a + 2", "b")
                .toDF(names);
        same(named);
        same(named.distinct().limit(9).repartition(2));
        same(table().toDF("x", "x", "X").union(table()).distinct());
        session.sql("CREATE TABLE `cte1` AS SELECT 1 AS `a``b`, named_struct('a', 5) AS t1");
        DataFrame twice = session.table("cte1").distinct().filter("t1.a > 0");
        same(twice.union(twice));
    }

    @Test
    void joinsOfEveryType() {
        Dataset<Row> left = table().withColumn("one", lit(1)).as("l");
        Dataset<Row> right = table().filter("c < 35").withColumn("one", lit(1)).as("r");
        for (String type : List.of("inner", "left", "right", "full", "left_semi", "left_anti")) {
            same(left.join(right, col("l.a").lt(col("r.a")), type));
            same(left.join(right, new String[] {"a", "b"}, type));
        }
        same(table().crossJoin(table().crossJoin(table())));
    }

    @Test
    void setOperationsAndSamples() {
        Dataset<Row> some = table().filter("c < 25").distinct();
        assertThat(same(table().intersect(some).intersect(table()))).contains(" INTERSECT (");
        same(table().intersectAll(some));
        same(table().except(some));
        assertThat(same(table().exceptAll(some).exceptAll(some)))
                .contains(" EXCEPT ALL (")
                .doesNotContain("JOIN");
        same(table().unionByName(some.select("c", "a"), true));
        same(table().dropDuplicates("a"));
        same(session.range(200).sample(0.3, 5));
        same(session.range(200).sample(true, 1.5, 5));
        same(session.range(200).randomSplit(new double[] {1, 2}, 5)[1]);
    }

    @Test
    void hintsCarryOver() {
        assertThat(same(table().join(table().filter("a > 1").hint("broadcast"), "a")))
                .contains("/*+ BROADCAST(");
        assertThat(same(table().repartition(3, col("a").plus(1)))).contains("/*+ REPARTITION(3, ");
        assertThat(session.sql(table().join(table().hint("merge"), "a").toSql()).toSql())
                .contains("MERGE(");
    }

    @Test
    void rowsWithoutColumnsAndColumnsWithoutRows() {
        same(table().select());
        same(table().select().union(table().select()).limit(7));
        same(session.emptyDataFrame());
        same(session.emptyDataset(Encoders.STRING()));
        same(table().select().distinct());
        same(session.range(Long.MIN_VALUE, Long.MIN_VALUE + 5, 2));
    }

    @Test
    void aLongChainIsNeitherDeepNorLarge() {
        DataFrame wide = table();
        DataFrame doubling = table().selectExpr("CAST(a AS double) AS x");
        Dataset<Row> limited = table().orderBy("c");
        for (int i = 0; i < 300; i++) {
            wide = wide.withColumn("c" + i, i % 2 == 0 ? col("a").plus(i) : lit(i));
            doubling = doubling.withColumn("x", col("x").plus(col("x")));
            limited = limited.limit(400 - i);
        }
        assertThat(same(wide)).containsOnlyOnce("SELECT");
        assertThat(same(doubling)).hasSizeLessThan(100_000);
        assertThat(sameInOrder(limited)).startsWith("WITH ");
    }

    @Test
    void aRepeatedPlanIsPrintedOnce() {
        Dataset<Row> grown = table().filter("c > 15").distinct();
        for (int i = 0; i < 7; i++) {
            grown = grown.union(grown).distinct();
        }
        assertThat(same(grown)).containsOnlyOnce("FROM `t`");
        String drawn = "WITH r AS (SELECT id, rand() AS x FROM range(50)) SELECT a.id FROM r a JOIN r b ON a.x = b.x";
        assertThat(same(session.sql(drawn))).containsOnlyOnce("rand(");
    }

    @Test
    void aRandomColumnIsDrawnOnce() {
        DataFrame drawn = session.range(20).withColumn("r", rand());
        DataFrame twice =
                session.sql(drawn.select(col("r").as("x"), col("r").as("y")).toSql());
        assertThat(twice.filter("x = y").count()).isEqualTo(20);
    }

    @Test
    void dataGoesByItsNameOrAsValues() {
        Dataset<Sale> sales = session.createDataset(List.of(new Sale("O'slo", 5), new Sale("\\", 7)), Sale.class);
        assertThat(same(sales.filter("amount > 1"))).contains("VALUES");
        sales.toDF("place", "n").createTempView("sales");
        assertThat(same(session.sql("SELECT n FROM sales"))).contains("FROM `sales`");
        session.sql("CREATE TEMPORARY VIEW big AS SELECT * FROM t WHERE c > 15");
        assertThat(same(session.table("big"))).contains("FROM `t`");
        session.sql("CACHE TABLE big");
        DataFrame cached = session.table("big");
        assertThat(same(cached)).contains("FROM `big`");
        session.sql("DROP VIEW big");
        same(cached);
        assertThat(same(table().filter("a > 1").cache())).contains("FROM `t`");
    }

    @Test
    void aTableThatAViewHidesIsQualified() {
        DataFrame lasting = table();
        session.sql("CREATE TEMPORARY VIEW t AS SELECT 1 AS other");
        assertThat(same(lasting)).contains("`default`.`t`");
    }

    @Test
    void columnAliasesDoNotRenameTheTable() {
        same(session.sql("SELECT * FROM t AS u(c, a, b) WHERE c > 1"));
    }

    @Test
    void parametersBecomeLiterals() {
        same(session.sql("SELECT :text, a FROM t WHERE c > :least", Map.of("text", "'); --\\", "least", 15)));
    }

    @Test
    void filesGoByTheirPath(@TempDir Path folder) throws IOException {
        String path = Files.writeString(folder.resolve("it's `a`.csv"), "k;v\n1;x\n2;y\n")
                .toString();
        DataFrame csv = session.read().option("header", true).option("sep", ";").csv(path);
        assertThat(same(csv)).contains("FROM csv.`").contains("WITH ('header' = 'true', 'sep' = ';')");
        same(session.read().file(path));
        String parquet = folder.resolve("parts").toString();
        table().write().partitionBy("b").parquet(parquet);
        assertThat(same(session.read().parquet(parquet))).contains("FROM parquet.`");
        DataFrame declared = session.read().schema("line string").csv(path);
        refused(declared::toSql, "given schema");
        declared.createTempView("declared");
        assertThat(same(declared)).contains("FROM `declared`");
        refused(() -> session.sql("SELECT * FROM t WITH (header = true)"), "options");
    }

    @Test
    void whatHasNoSqlIsRefusedByName() {
        Dataset<Integer> many = session.createDataset(Collections.nCopies(10_001, 1), Encoders.INT());
        refused(many::toSql, "more than 10000 rows");
        refused(() -> table().filter((FilterFunction<Row>) row -> true).toSql(), "lambda");
        refused(
                () -> table().map((MapFunction<Row, Integer>) Row::size, Encoders.INT())
                        .toSql(),
                "lambda");
    }
}

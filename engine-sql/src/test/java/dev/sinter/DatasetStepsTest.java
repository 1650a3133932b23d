package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.expr;
import static dev.sinter.Functions.lit;
import static dev.sinter.Functions.max;
import static dev.sinter.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DatasetStepsTest extends DatasetFixture {
    @Test
    void renamesAndDrops() {
        assertThat(people.toDF("a", "b", "c")
                        .withColumnsRenamed(Map.of("A", "x", "none", "y"))
                        .columns())
                .containsExactly("x", "b", "c");
        assertThat(inOrder(people.withColumns(Map.of("id", col("team"), "team", col("id")))
                        .offset(2)
                        .limit(1)))
                .isEqualTo("[20,cy,3]");
        assertThat(people.drop(col("id"), col("none"), teams.col("colour")).columns())
                .containsExactly("name", "team");
        assertFails("42802", () -> people.toDF("a"));
        assertFails("42711", () -> people.withColumns(Map.of("a", lit(1), "A", lit(2))));
        assertFails("42703", () -> people.withColumn("a", col("none")));
    }

    @Test
    void stackKeepsTheOrderOfSortedRows() {
        session.conf().set("codegen", "on");
        DataFrame sorted = session.range(5000).orderBy(col("id").desc());
        assertThat(sorted.selectExpr("stack(2, id, -id)").collectAsList().subList(0, 3))
                .hasToString("[[4999], [-4999], [4998]]");
    }

    @Test
    void tellsTheSidesOfSelfJoinsApart() {
        DataFrame late = people.filter("id > 1");
        assertThat(sorted(people.join(late, people.col("id").plus(1).equalTo(late.col("id")))
                        .select(people.col("name"), late.col("name"))))
                .isEqualTo("[ann,bob] [bob,cy] [cy,di]");
        assertThat(people.join(people, people.col("team").equalTo(people.col("team")))
                        .count())
                .isEqualTo(5);
        DataFrame tops = people.groupBy("team").agg(max("id").as("top"));
        assertThat(sorted(people.join(
                                tops,
                                people.col("team")
                                        .equalTo(tops.col("team"))
                                        .and(people.col("id").lt(tops.col("top"))))
                        .select("name")))
                .isEqualTo("[ann]");
        DataFrame twice = people.union(people);
        assertThat(twice.join(people, twice.col("id").lt(people.col("id"))).count())
                .isEqualTo(12);
        assertThat(people.join(teams).filter(late.col("id").equalTo(1)).count()).isEqualTo(2);
        assertFails("42702", () -> people.join(people).select(people.col("id")));
    }

    @Test
    void keepsEachSidesKeyReachableAfterJoiningOnNames() {
        DataFrame joined = people.join(teams, List.of("team"), "full");
        assertThat(sorted(joined.select(col("team"), people.col("team"), teams.col("team"))))
                .isEqualTo("[10,10,10] [10,10,10] [20,20,null] [30,null,30] [null,null,null]");
        assertThat(sorted(joined.filter(teams.col("team").isNull()).select("name")))
                .isEqualTo("[cy] [di]");
        assertThat(joined.withColumn("own", teams.col("team"))
                        .filter("own = team")
                        .count())
                .isEqualTo(3);
        DataFrame named = people.as("a").join(teams.as("b"), "team", "left").select("team", "b.team");
        assertThat(named.columns()).containsExactly("team", "team");
        assertThat(sorted(named)).isEqualTo("[10,10] [10,10] [20,null] [null,null]");
        assertThat(people.join(teams, "team").select(teams.col("*")).columns()).containsExactly("team", "colour");
    }

    @Test
    void combinesRows() {
        DataFrame left = values("1, 1, 1, 2, NULL");
        DataFrame right = values("1, 1, NULL, 3");
        assertThat(sorted(left.intersect(right))).isEqualTo("[1] [null]");
        assertThat(sorted(left.intersectAll(right))).isEqualTo("[1] [1] [null]");
        assertThat(sorted(left.except(right))).isEqualTo("[2]");
        assertThat(sorted(left.exceptAll(right))).isEqualTo("[1] [2]");
        assertThat(left.exceptAll(left).isEmpty()).isTrue();
        assertThat(sorted(people.orderBy(col("id").desc())
                        .as("q")
                        .dropDuplicates("TEAM")
                        .select("q.name")))
                .isEqualTo("[bob] [cy] [di]");
        assertFails("42703", () -> people.dropDuplicates("none"));
    }

    @Test
    void dropsDuplicatesAsWholeRows() {
        DataFrame kept = session.range(300_000)
                .selectExpr("id % 5000 AS k", "id", "nullif(id % 3, 0) AS n", "string(id) AS s")
                .dropDuplicates("k");
        assertThat(kept.filter("k = id % 5000 AND n <=> nullif(id % 3, 0) AND s = id")
                        .count())
                .isEqualTo(5000);
    }

    @Test
    void unitesByName() {
        assertThat(sorted(teams.unionByName(teams.select("colour", "team")).distinct()))
                .isEqualTo("[10,red] [30,blue]");
        assertThat(sorted(people.limit(1).unionByName(teams.limit(1), true)))
                .isEqualTo("[1,ann,10,null] [null,null,10,red]");
        DataFrame first = session.sql("SELECT array(named_struct('a', 1, 'b', 2), NULL) AS s");
        DataFrame second = session.sql("SELECT array(named_struct('c', 5, 'b', 4, 'a', 3)) AS s");
        assertThat(sorted(first.unionByName(second, true))).isEqualTo("[[[1,2,null],null]] [[[3,4,5]]]");
        assertFails("42703", () -> people.unionByName(teams));
        assertFails("42826", () -> first.unionByName(second));
    }

    @Test
    void groups() {
        assertThat(sorted(people.rollup("team").count())).isEqualTo("[10,2] [20,1] [null,1] [null,4]");
        assertThat(teams.cube("team", "colour").agg(expr("grouping_id()")).count())
                .isEqualTo(7);
        assertThat(people.groupBy("team").sum().columns()).containsExactly("team", "sum(id)", "sum(team)");
        assertThat(inOrder(people.groupBy().mean("id"))).isEqualTo("[2.5]");
        assertThat(people.agg(Map.of("*", "count")).columns()).containsExactly("count(1)");
        assertThat(inOrder(people.agg(Map.of("name", "max")))).isEqualTo("[di]");
        assertFails("42K09", () -> people.groupBy("team").max("name"));
        assertFails("42703", () -> people.cube("none"));
    }

    @Test
    void pivots() {
        DataFrame all = people.groupBy(col("id").mod(2).as("odd")).pivot("team").sum("id");
        assertThat(all.columns()).containsExactly("odd", "null", "10", "20");
        assertThat(sorted(all)).isEqualTo("[0,4,2,null] [1,null,1,3]");
        DataFrame some = people.groupBy("team")
                .pivot("name", List.of("ann", lit("cy").as("c")))
                .agg(max("team").as("t"), sum("id"));
        assertThat(some.columns()).containsExactly("team", "ann_t", "ann_sum(id)", "c_t", "c_sum(id)");
        assertThat(sorted(some)).isEqualTo("[10,10,1,null,null] [20,null,null,20,3] [null,null,null,null,null]");
        assertThat(inOrder(people.groupBy().pivot("name").count())).isEqualTo("[1,1,1,1]");
        assertThat(people.limit(0).groupBy("team").pivot("name").count().collect())
                .isEmpty();
        assertFails("42703", () -> people.groupBy("team").pivot("none", List.of(1)));
        assertFails("0A000", () -> people.rollup("team").pivot("name"));
        assertFails("54000", () -> session.range(10_001).groupBy().pivot("id"));
    }

    @Test
    void unpivots() {
        DataFrame last = people.filter("id = 4");
        assertThat(inOrder(last.melt(new Column[] {col("name")}, "k", "v"))).isEqualTo("[di,id,4] [di,team,null]");
        assertThat(inOrder(
                        last.unpivot(new Column[] {col("id")}, new Column[] {col("id"), lit(0.5).as("h")}, "k", "v")))
                .isEqualTo("[4,id,4.0] [4,h,0.5]");
        assertFails("42K09", () -> last.melt(new Column[0], "k", "v"));
    }

    @Test
    void handlesMissingValues() {
        DataFrame gaps =
                values("(1, 1.5D, 'a'), (NULL, double('NaN'), 'b'), (3, NULL, 'c'), (NULL, NULL, NULL) g(i, d, s)");
        assertThat(List.of(
                        gaps.na().drop(),
                        gaps.na().drop("all"),
                        gaps.na().drop(2),
                        gaps.na().drop(new String[] {"i"})))
                .map(Dataset::count)
                .containsExactly(1L, 3L, 2L, 2L);
        assertThat(inOrder(gaps.na().fill(2.5).na().fill("?"))).isEqualTo("[1,1.5,a] [2,2.5,b] [3,2.5,c] [2,2.5,?]");
        assertThat(inOrder(gaps.na().fill(Map.of("s", 7, "i", "8")).offset(3))).isEqualTo("[8,null,7]");
        assertThat(inOrder(gaps.na()
                        .replace("*", Map.of(1.0, 3.0, 3.0, 1.0, Double.NaN, 0.0))
                        .na()
                        .replace("s", Map.of("a", "z"))
                        .limit(3)))
                .isEqualTo("[3,1.5,z] [null,0.0,b] [1,null,c]");
        assertFails("42703", () -> gaps.na().fill(0, new String[] {"none"}));
        assertFails("22023", () -> gaps.na().drop("some"));
    }

    @Test
    void summarizes() {
        assertThat(inOrder(people.describe("id", "name")))
                .isEqualTo("[count,4,4] [mean,2.5,null] [stddev,1.2909944487358056,null] [min,1,ann] [max,4,di]");
        assertThat(inOrder(people.summary("50%", "count_distinct")))
                .isEqualTo("[50%,2,null,10] [count_distinct,4,4,2]");
        assertThat(people.limit(0).summary().count()).isEqualTo(8);
        assertFails("22023", () -> people.summary("101%"));
        DataFrameStatFunctions line =
                session.range(1, 6).selectExpr("id", "-2 * id AS y", "1 AS one").stat();
        assertThat(line.cov("id", "y")).isEqualTo(-5.0);
        assertThat(line.corr("id", "y")).isBetween(-1.000001, -0.999999);
        assertThat(line.corr("id", "one")).isNaN();
        assertThat(line.approxQuantile("id", new double[] {0, 0.5, 1}, 0)).containsExactly(1, 3, 5);
        assertThat(sorted(people.limit(3).stat().crosstab("team", "name"))).isEqualTo("[10,1,1,0] [20,0,0,1]");
        assertThat(inOrder(people.stat().freqItems(new String[] {"team", "id"}, 0.5)))
                .isEqualTo("[[10],[]]");
        assertThat(sorted(people.stat().sampleBy("team", Map.of(10, 1.0), 1).select("id")))
                .isEqualTo("[1] [2]");
    }

    @Test
    void samples() {
        DataFrame numbers = session.range(20_000);
        DataFrame tenth = numbers.sample(0.1);
        assertThat(tenth.collectAsList()).isEqualTo(tenth.collectAsList()).hasSize((int) tenth.count());
        assertThat(numbers.sample(0.1, 7).count()).isBetween(1800L, 2200L);
        assertThat(numbers.sample(true, 2.5, 7).count()).isBetween(49_000L, 51_000L);
        Dataset<Row>[] parts = numbers.repartition(3).randomSplit(new double[] {3, 1}, 7);
        assertThat(parts[1].count()).isBetween(4700L, 5300L).isEqualTo(20_000 - parts[0].count());
        Set<Row> all = new HashSet<>(parts[0].collectAsList());
        all.addAll(parts[1].collectAsList());
        assertThat(all).hasSize(20_000);
        assertThat(parts[0].union(parts[1]).distinct().count()).isEqualTo(20_000);
        assertThat(parts[0].intersect(parts[1]).count()).isZero();
        assertThat(parts[1].filter("id >= 10000").count())
                .isEqualTo(parts[1].stream()
                        .filter(row -> row.getLong(0) >= 10_000)
                        .count());
        assertFails("22023", () -> numbers.sample(1.5));
        assertFails("22023", () -> numbers.randomSplit(new double[] {1, -1}));
    }

    @Test
    void partitions() {
        assertThat(sorted(people.repartition(2, col("id").mod(2), col("team"))
                        .coalesce(1)
                        .sortWithinPartitions("name")))
                .isEqualTo(sorted(people));
        assertFails("22023", () -> people.repartition(0));
        assertFails("42703", () -> people.repartition(col("none")));
    }

    @Test
    void takesAThousandSteps() {
        DataFrame start = session.range(2);
        DataFrame wide = start;
        DataFrame deep = start;
        for (int i = 0; i < 1000; i++) {
            wide = wide.withColumn("c" + i, start.col("id").plus(i));
            deep = deep.withColumn("id", deep.col("id").plus(1));
        }
        assertThat(wide.schema().size()).isEqualTo(1001);
        assertThat(wide.tail(1)[0].getLong(1000)).isEqualTo(1000);
        assertThat(inOrder(deep)).isEqualTo("[1000] [1001]");
    }
}

package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.count;
import static dev.sinter.Functions.row_number;
import static dev.sinter.Functions.struct;
import static dev.sinter.Functions.sum;
import static dev.sinter.Functions.upper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Names such as {@code addr.city}, wherever a Dataset takes a column's name. */
class NestedColumnNamesTest {
    private final Session session = Session.create();
    private final DataFrame people = session.sql("""
            SELECT id, named_struct('city', city, 'zip', zip, 'geo', named_struct('x', id * 10)) AS addr,
                array(named_struct('n', id)) AS pets, map('k', city) AS tags, id AS `a.b`
            FROM VALUES (1, 'Oslo', 10), (2, 'Lima', 20), (3, 'Oslo', NULL) t(id, city, zip)
            """);

    @AfterEach
    void close() {
        session.close();
    }

    private static String rows(Dataset<Row> frame) {
        return List.of(frame.columns()) + " "
                + frame.collectAsList().stream().map(Row::toString).sorted().toList();
    }

    @Test
    void meanTheSameOnADataFrameAsAlone() {
        DataFrame named = people.as("p");
        for (String name : List.of(
                "addr.city",
                "ADDR.Geo.x",
                "`addr`.`zip`",
                "pets.n",
                "tags.k",
                "`a.b`",
                "p.addr.city",
                "addr.*",
                "p.addr.geo.*",
                "p.*")) {
            assertThat(rows(named.select(named.col(name)))).as(name).isEqualTo(rows(named.select(col(name))));
        }
        assertThat(rows(people.select(people.col("addr.city")))).isEqualTo("[city] [[Lima], [Oslo], [Oslo]]");
        for (String name : List.of("addr.town", "place.city", "current_date")) {
            assertThatThrownBy(() -> people.col(name))
                    .hasMessageContaining(name.replace("addr.", "").split("\\.")[0]);
        }
    }

    @Test
    void workInEveryStep() {
        Column city = people.col("addr.city");
        assertThat(rows(people.filter(city.equalTo("Lima")).select("id"))).isEqualTo("[id] [[2]]");
        assertThat(rows(people.groupBy(city).agg(sum(people.apply("addr.zip")))))
                .isEqualTo("[city, sum(addr.zip)] [[Lima,20], [Oslo,10]]");
        assertThat(people.select("id")
                        .orderBy(city, people.col("addr.geo.x").desc())
                        .collectAsList())
                .hasToString("[[2], [3], [1]]");
        assertThat(rows(people.withColumn(
                                "n", row_number().over(Window.partitionBy(city).orderBy("addr.geo.x")))
                        .select("id", "n")))
                .isEqualTo("[id, n] [[1,1], [2,1], [3,2]]");
        assertThat(people.select(city.cast("binary")).columns()).containsExactly("city");
        assertThat(people.drop(city).columns()).isEqualTo(people.columns());
        assertThat(people.select(struct(people.col("addr.geo.*"), city).as("s")).dtypes())
                .hasToString("[s=struct<x:int,city:string>]");
        assertThat(people.agg(count(people.col("*"))).first().getLong(0)).isEqualTo(3);
    }

    @Test
    void tellTheSidesOfAJoinApart() {
        DataFrame first = people.filter("id = 1");
        DataFrame rest = people.filter("id > 1");
        assertThat(rows(first.join(rest, first.col("addr.city").equalTo(rest.col("addr.city")))
                        .select(first.col("addr.geo.x"), rest.col("addr.geo.*"))))
                .isEqualTo("[x, x] [[10,30]]");
        assertThat(people.join(people, people.col("addr.city").equalTo(people.col("addr.city")))
                        .count())
                .isEqualTo(5);
    }

    @Test
    void keepTheirPathButNotTheirTableInTheNameOfAResult() {
        DataFrame named = people.as("p");
        assertThat(named.agg(sum("addr.zip"), sum(named.col("addr.zip")), sum("p.addr.geo.x"), sum("p.id"))
                        .columns())
                .containsExactly("sum(addr.zip)", "sum(addr.zip)", "sum(addr.geo.x)", "sum(id)");
        assertThat(named.selectExpr("addr.zip + 1", "p.addr.zip", "p.`a.b` + 1").columns())
                .containsExactly("(addr.zip + 1)", "zip", "(a.b + 1)");
    }

    @Test
    void meanTheKeyAfterGrouping() {
        DataFrame counts = people.groupBy("addr.city").count();
        assertThat(counts.orderBy("addr.city").collectAsList()).hasToString("[[Lima,1], [Oslo,2]]");
        assertThat(counts.orderBy(people.col("addr.city").desc()).collectAsList())
                .hasToString("[[Oslo,2], [Lima,1]]");
        assertThat(counts.filter("count > 0")
                        .limit(5)
                        .orderBy(upper(col("addr.city")))
                        .collectAsList())
                .hasToString("[[Lima,1], [Oslo,2]]");
        assertThat(rows(counts.filter("addr.city = 'Oslo' AND count > 1"))).isEqualTo("[city, count] [[Oslo,2]]");
        assertThat(people.rollup("addr.city").count().orderBy("addr.city").collectAsList())
                .hasToString("[[null,3], [Lima,1], [Oslo,2]]");
        assertThatThrownBy(() -> counts.orderBy("addr.city", "addr.zip"))
                .hasMessageContaining("There is no column `addr`.`zip`");
    }

    @Test
    void anyKeyOrAggregateCanBeWrittenAgainAfterGrouping() {
        Column parity = col("id").mod(2);
        DataFrame counts = people.groupBy(parity).count();
        assertThat(counts.orderBy(parity.desc()).collectAsList()).hasToString("[[1,2], [0,1]]");
        assertThat(counts.orderBy(sum("id")).collectAsList()).hasToString("[[0,1], [1,2]]");
        assertThat(counts.filter("sum(id) / count(id) = 2 AND max(addr.zip) < 20")
                        .collectAsList())
                .hasToString("[[1,2]]");
        assertThat(people.groupBy("addr.city")
                        .agg(sum("id"))
                        .orderBy(sum("id").desc())
                        .collectAsList())
                .hasToString("[[Oslo,4], [Lima,2]]");
        assertThat(counts.orderBy(sum("id")).filter(parity.equalTo(0)).collectAsList())
                .hasToString("[[0,1]]");
        people.createOrReplaceTempView("people");
        String sql = session.table("people")
                .groupBy(parity)
                .count()
                .orderBy(sum("id"), parity)
                .toSql();
        assertThat(session.sql(sql).collectAsList()).hasToString("[[0,1], [1,2]]");
        assertThatThrownBy(() -> counts.orderBy("id")).hasMessageContaining("There is no column `id`");
    }

    @Test
    void workAsText() {
        assertThat(rows(people.groupBy("addr.city").sum("addr.zip")))
                .isEqualTo("[city, sum(addr.zip)] [[Lima,20], [Oslo,10]]");
        assertThat(rows(people.rollup("addr.city").agg(Map.of("addr.zip", "max"))))
                .isEqualTo("[city, max(addr.zip)] [[Lima,20], [Oslo,10], [null,20]]");
        assertThat(rows(people.groupBy().pivot("addr.city").max("addr.geo.x"))).isEqualTo("[Lima, Oslo] [[20,30]]");
        assertThat(people.sort("addr.city", "addr.zip").select("id").collectAsList())
                .hasToString("[[2], [3], [1]]");
        assertThat(people.na().drop(new String[] {"addr.zip"}).count()).isEqualTo(2);
        assertThat(rows(people.describe("addr.zip", "`a.b`").filter("summary = 'max'")))
                .isEqualTo("[summary, zip, a.b] [[max,20,3]]");
        assertThat(people.stat().approxQuantile("addr.zip", new double[] {1}, 0))
                .containsExactly(20);
        assertThat(people.stat().cov("addr.geo.x", "id")).isEqualTo(10);
        assertThat(people.stat().crosstab("addr.city", "addr.zip").count()).isEqualTo(2);
        assertThat(people.stat().freqItems(new String[] {"addr.city"}, 0.5).first())
                .hasToString("[[Oslo]]");
        assertThat(people.stat().sampleBy("addr.city", Map.of("Oslo", 1.0), 1).count())
                .isEqualTo(2);
        assertThat(people.hint("repartition", 2, "addr.city").count()).isEqualTo(3);
        assertThat(people.dropDuplicates("addr.city").count()).isEqualTo(2);
        assertThat(people.dropDuplicates("a.b").count()).isEqualTo(3);
    }
}

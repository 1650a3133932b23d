package dev.sinter.connect;

import static org.apache.spark.sql.functions.abs;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

class RelationsTest {
    @RegisterExtension
    final ServedSpark served = new ServedSpark();

    private Dataset<Row> people() {
        return values("(1, 'ann', 10), (2, 'bob', 10), (3, 'cy', 20) p(id, name, team)");
    }

    private Dataset<Row> teams() {
        return values("(10, 'red'), (30, 'blue') t(team, colour)");
    }

    private Dataset<Row> values(String rows) {
        return served.spark().sql("SELECT * FROM VALUES " + rows);
    }

    private static String sorted(Dataset<?> rows) {
        return rows.collectAsList().stream().map(Object::toString).sorted().collect(Collectors.joining(" "));
    }

    @Test
    void aColumnMeansTheSideThatIsItsDataFrame() {
        Dataset<Row> all = people();
        Dataset<Row> late = all.filter("id > 1");
        assertThat(sorted(late.join(all, all.col("id").plus(1).equalTo(late.col("id")))
                        .select(all.col("name"), late.col("*"))))
                .isEqualTo("[ann,2,bob,10] [bob,3,cy,20]");
        assertThat(all.join(all, all.col("team").equalTo(all.col("team"))).count())
                .isEqualTo(5);
    }

    @Test
    void aColumnOfBothSidesOrOfNeitherIsRefused() {
        Dataset<Row> all = people();
        assertThatThrownBy(() -> all.join(all, all.col("id").lt(2)).count()).hasMessageContaining("ambiguous");
        assertThatThrownBy(() -> all.as("a")
                        .join(all.as("b"), "id")
                        .select(all.col("name"))
                        .count())
                .hasMessageContaining("AMBIGUOUS_COLUMN_REFERENCE");
        assertThatThrownBy(() -> all.select(people().col("id")).count())
                .hasMessageContaining("CANNOT_RESOLVE_DATAFRAME_COLUMN");
    }

    @Test
    void theOtherSideNeverStandsInForADroppedColumn() {
        Dataset<Row> all = people();
        Dataset<Row> late = all.filter("id > 1");
        Dataset<Row> pairs = all.join(late.select("name"));
        assertThatThrownBy(() -> pairs.select(late.col("id")).count()).hasMessageContaining("`id`");
        assertThat(pairs.drop(late.col("id")).columns()).containsExactly("id", "name", "team", "name");
    }

    @Test
    void hiddenKeysAndDroppedColumnsCanBeRead() {
        Dataset<Row> people = people();
        Dataset<Row> teams = teams();
        assertThat(sorted(people.join(teams, "team", "left")
                        .select("name")
                        .filter(teams.col("team").isNull().and(people.col("id").gt(0)))))
                .isEqualTo("[cy]");
    }

    @Test
    void subqueriesFindOuterColumnsThroughAnyStep() {
        Dataset<Row> people = people();
        Dataset<Row> earlier = people.as("e")
                .filter("e.id < p.id")
                .withColumn("twice", col("id").multiply(2))
                .drop("name");
        assertThat(sorted(people.as("p")
                        .select(col("id"), earlier.agg(sum("twice")).scalar())))
                .isEqualTo("[1,null] [2,2] [3,6]");
        assertThat(sorted(people.as("p").filter(earlier.exists()).select("id"))).isEqualTo("[2] [3]");
        assertThat(sorted(people.as("p")
                        .lateralJoin(earlier.orderBy(col("id").desc()).limit(1))
                        .select("p.id", "twice")))
                .isEqualTo("[2,2] [3,4]");
        assertThat(people.filter(col("team").isin(teams().select("team"))).count())
                .isEqualTo(2);
    }

    @Test
    void joinWithGivesNullForAMissingSide() {
        Dataset<Row> people = people().filter("id > 1");
        Dataset<Row> teams = teams();
        assertThat(sorted(people.joinWith(teams, people.col("team").equalTo(teams.col("team")), "left")))
                .isEqualTo("([2,bob,10],[10,red]) ([3,cy,20],null)");
    }

    @Test
    void nearestByKeepsTheBestPartners() {
        Dataset<Row> wanted = values("(1), (8), (NULL) w(x)");
        Dataset<Row> offered = values("(0), (3), (9) o(y)");
        assertThat(sorted(wanted.nearestByJoin(offered, abs(col("x").minus(col("y"))), 2, "exact", "distance", "left")))
                .isEqualTo("[1,0] [1,3] [8,3] [8,9] [null,null]");
    }

    @Test
    @Timeout(30)
    void anObservationEndsEvenIfItsRowsWereNotNeeded() throws InterruptedException {
        Observation read = new Observation();
        people().observe(read, count(lit(1)).as("rows"), max("name").as("last")).collectAsList();
        assertThat(read.getAsJava()).isEqualTo(Map.of("rows", 3L, "last", "cy"));

        Observation skipped = new Observation();
        people().observe(skipped, count(lit(1))).filter("false").collectAsList();
        assertThat(skipped.getAsJava()).isEmpty();
    }
}

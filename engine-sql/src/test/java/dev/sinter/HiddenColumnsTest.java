package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.count;
import static dev.sinter.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HiddenColumnsTest extends DatasetFixture {
    private final DataFrame joined = people.join(teams, "team", "left");

    @Test
    void laterStepsReadTheKeyOfEitherSide() {
        Column theirs = teams.col("team");
        assertThat(sorted(joined.filter("id > 1").withColumn("one", lit(1)).select(col("name"), theirs)))
                .isEqualTo("[bob,10] [cy,null] [di,null]");
        assertThat(sorted(joined.groupBy("team").agg(count(theirs)))).isEqualTo("[10,2] [20,0] [null,0]");
        assertThat(inOrder(joined.orderBy(theirs.asc(), col("id")).limit(1))).isEqualTo("[20,3,cy,null]");
        assertThat(sorted(joined.join(values("(10), (20) v(n)"), theirs.equalTo(col("n")))))
                .isEqualTo("[10,1,ann,red,10] [10,2,bob,red,10]");
    }

    @Test
    void aSideStarHasItsKeyAndAPlainStarHasItOnce() {
        DataFrame named = people.as("p").join(teams.as("t"), "team", "full").filter("colour = 'blue'");
        assertThat(sorted(named.select("t.*"))).isEqualTo("[30,blue]");
        assertThat(sorted(named.select("*", "p.team"))).isEqualTo("[30,null,null,blue,null]");
        assertThat(named.as("t").select("t.*").columns()).containsExactly("team", "id", "name", "colour");
    }

    @Test
    void aKeyDoesNotOutlastAnAggregate() {
        assertFails("42703", () -> joined.groupBy("name").count().select(teams.col("team")));
    }

    @Test
    void filtersAndSortsReadAColumnThatWasReplaced() {
        DataFrame negated = people.withColumn("id", lit(0).minus(col("id"))).select("id");
        assertThat(sorted(negated.filter(people.col("id").gt(3)))).isEqualTo("[-4]");
        assertThat(inOrder(negated.orderBy(people.col("id")))).isEqualTo("[-1] [-2] [-3] [-4]");
        assertFails("42703", () -> negated.select(people.col("id")));
    }

    @Test
    void aColumnOfBothSidesIsAmbiguousHoweverTheyWereRenamed() {
        DataFrame other = people.as("b").filter("id > 1");
        DataFrame left = Internals.copy(people);
        assertFails(
                "42702",
                () -> left.join(Internals.apart(left, other), people.col("id").lt(3)));
    }
}

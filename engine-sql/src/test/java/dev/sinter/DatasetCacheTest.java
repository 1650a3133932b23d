package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.expr;
import static dev.sinter.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DatasetCacheTest extends DatasetFixture {
    private static boolean readsCache(DataFrame frame) {
        return printed(frame::explain).contains("InMemoryRelation");
    }

    @Test
    void servesEveryQueryThatContainsIt() {
        DataFrame random = session.range(100).select(col("id"), expr("uuid()").as("u"));
        DataFrame earlier = random.filter("id < 50");
        random.createTempView("v");
        assertThat(random.cache().storageLevel()).isEqualTo(StorageLevel.MEMORY_ONLY);
        String rows = sorted(random);
        assertThat(sorted(session.table("v"))).isEqualTo(rows);
        assertThat(earlier.join(random, "u").count()).isEqualTo(50);
        assertThat(session.sql("SELECT * FROM v WHERE u IN (SELECT u FROM v)").count())
                .isEqualTo(100);
        assertThat(sorted(earlier.cache().except(random))).isEmpty();
        assertThat(sorted(random.unpersist())).isNotEqualTo(rows);
        assertThat(readsCache(session.table("v"))).isFalse();
        assertFails("42P07", () -> random.createTempView("v"));
    }

    @Test
    void isLazyAndFollowsItsTables() {
        session.sql("CREATE TABLE t AS SELECT 0 AS n");
        DataFrame inverse = session.table("t").select(lit(1).divide(col("n"))).cache();
        assertFails("22012", inverse::count);
        session.sql("INSERT OVERWRITE t VALUES (2)");
        assertThat(inOrder(inverse)).isEqualTo("[0.5]");
        session.sql("INSERT INTO t VALUES (4)");
        assertThat(sorted(inverse)).isEqualTo("[0.25] [0.5]");
    }

    @Test
    void keepsOrderAndAnyColumns() {
        DataFrame ordered = session.range(400_000).orderBy(col("id").desc()).cache();
        assertThat(ordered.stream().mapToLong(row -> row.getLong(0)).toArray())
                .startsWith(399_999)
                .isEqualTo(java.util.stream.LongStream.range(0, 400_000)
                        .map(i -> 399_999 - i)
                        .toArray());
        DataFrame odd = people.selectExpr("id", "id", "NULL", "array(name)", "make_interval(id)");
        String rows = sorted(odd);
        assertThat(sorted(odd.cache())).isEqualTo(rows);
        assertThat(people.select().cache().count()).isEqualTo(4);
        DataFrame both = session.range(2).union(session.range(3)).cache();
        assertThat(readsCache(both.union(session.range(1)))).isTrue();
        assertThat(readsCache(session.range(2).union(session.range(4)))).isFalse();
    }
}

package dev.sinter.spark.code;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.max;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Encoders;
import dev.sinter.KeyValueGroupedDataset;
import dev.sinter.Observation;
import dev.sinter.Session;
import dev.sinter.UDF7;
import dev.sinter.spark.BothEngines;
import dev.sinter.spark.LocalSpark;
import dev.sinter.types.DataTypes;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetStepsOnSparkTest {
    private static KeyValueGroupedDataset<Long, Long> thirds(Session session) {
        return session.range(10).as(Long.class).groupByKey(id -> id % 3, Long.class);
    }

    @Test
    void groupsAreCountedAndReduced() {
        assertThat(BothEngines.rows(session -> thirds(session).count().orderBy("key")))
                .isEqualTo("[[0,4], [1,3], [2,3]]");
        assertThat(BothEngines.rows(
                        session -> thirds(session).reduceGroups(Long::sum).orderBy("key")))
                .isEqualTo("[[0,18], [1,12], [2,15]]");
    }

    @Test
    void aFunctionOfSevenArgumentsTravels() {
        UDF7<Long, Long, Long, Long, Long, Long, Long, Long> sum = (a, b, c, d, e, f, g) -> a + g;
        assertThat(BothEngines.rows(session -> {
                    session.udf().register("seven", sum, DataTypes.LongType);
                    return session.sql("SELECT seven(id, 0, 0, 0, 0, 0, 5) FROM range(2) ORDER BY 1");
                }))
                .isEqualTo("[[5], [6]]");
    }

    @Test
    void subqueriesCheckpointsAndDroppedColumns() {
        assertThat(BothEngines.rows(session -> {
                    DataFrame all = session.range(5).selectExpr("id", "id * 2 AS twice");
                    Column below =
                            all.filter(col("id").lt(all.col("id").outer())).exists();
                    DataFrame kept =
                            all.select("id").distinct().filter("twice < 8").checkpoint();
                    return all.filter(below)
                            .filter(col("id").leq(kept.agg(max("id")).scalar()))
                            .orderBy("id")
                            .zipWithIndex()
                            .orderBy("id");
                }))
                .isEqualTo("[[1,2,0], [2,4,1], [3,6,2]]");
    }

    @Test
    void textIsWrittenAndReadAsBytes(@TempDir Path folder) {
        try (Session session = LocalSpark.session()) {
            session.range(3).selectExpr("string(id)").coalesce(1).write().text(folder.resolve("out"));
            assertThat(session.read()
                            .format("binaryFile")
                            .load(folder.resolve("out"))
                            .selectExpr("string(content)")
                            .collectAsList())
                    .hasToString("[[0\n1\n2\n]]");
        }
    }

    @Test
    void stepsThatPullTheirRowsAreRefusedByName() {
        try (Session session = LocalSpark.session()) {
            assertThat(BothEngines.failure(() -> session.range(1).as(Long.class).mapPartitions(ids -> ids, Long.class)))
                    .hasMessageContaining("mapPartitions in a session that runs on Spark");
            assertThat(BothEngines.failure(() -> thirds(session).mapGroups((key, ids) -> key, Encoders.LONG())))
                    .hasMessageContaining("mapGroups");
            assertThat(BothEngines.failure(() -> session.range(1).observe(new Observation(), max("id"))))
                    .hasMessageContaining("observe");
        }
    }
}

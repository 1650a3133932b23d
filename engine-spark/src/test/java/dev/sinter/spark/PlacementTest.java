package dev.sinter.spark;

import static dev.sinter.spark.BothEngines.explain;
import static dev.sinter.spark.BothEngines.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import dev.sinter.metrics.QueryMetrics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlacementTest {
    private static final String SUMS = "SELECT id % 3 AS k, sum(id) AS total FROM range(10) GROUP BY k";

    private final Session session = LocalSpark.session();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void explainShowsThePlaceTheSqlAndSparksPlanWithoutRunning() {
        try (JobLog log = new JobLog()) {
            assertThat(explain(session, SUMS))
                    .startsWith("== Runs on Spark (local[2]) ==\nSELECT")
                    .contains("== Physical Plan ==", "Exchange hashpartitioning");
            assertThat(explain(session, "EXTENDED " + SUMS)).contains("Analyzed Logical Plan", "Runs on Spark");
            assertThat(explain(session, "COST " + SUMS)).contains("Runs on Spark", "Statistics(");
            assertThat(explain(session, "CODEGEN " + SUMS)).contains("Runs on Spark", "WholeStageCodegen");
            assertThat(log.jobs()).isEmpty();
        }
    }

    @Test
    void metricsComeFromSparksOperators(@TempDir Path folder) {
        List<QueryMetrics> told = new CopyOnWriteArrayList<>();
        session.addListener(told::add);
        rows(session, SUMS);
        assertThat(session.awaitListeners(Duration.ofMinutes(1))).isTrue();
        assertThat(told.get(0).rows()).isEqualTo(3);
        assertThat(told.get(0).operators())
                .extracting(operator -> operator.name() + " " + operator.rows())
                .containsExactly("Spark 3", "HashAggregate 3", "HashAggregate 6", "Range 10");
        assertThat(explain(session, "ANALYZE " + SUMS)).contains("Spark (local[2])", "rows 10");
        session.sql(SUMS).profile(folder.resolve("page.html"));
        assertThat(folder.resolve("page.html")).content().contains("HashAggregate");
    }

    @Test
    void aCachedResultIsComputedOnceAndThenQueriedLocally() {
        DataFrame sums = session.sql(SUMS).cache();
        sums.createOrReplaceTempView("sums");
        session.sql("CREATE TABLE labels AS VALUES (0L, 'zero')");
        try (JobLog log = new JobLog()) {
            assertThat(sums.count()).isEqualTo(3);
            int filling = log.jobs().size();
            assertThat(filling).isPositive();
            String joined = "SELECT col2, total FROM sums JOIN labels ON k = col1";
            assertThat(rows(session, joined)).containsExactly("[zero,18]");
            assertThat(explain(session, joined)).startsWith("== Runs locally ==");
            assertThat(log.jobs()).hasSize(filling);
            sums.unpersist();
            assertThat(explain(session, "TABLE sums")).startsWith("== Runs on Spark");
        }
    }

    @Test
    void aCacheThatMeetsSparksDataIsShipped() {
        LocalSpark.spark().range(2).createOrReplaceTempView("two_rows");
        try {
            session.sql("CACHE TABLE sums AS " + SUMS);
            String joined = "SELECT total FROM sums JOIN two_rows ON k = id ORDER BY id";
            assertThat(explain(session, joined)).startsWith("== Runs on Spark").doesNotContain("sinter_object");
            assertThat(rows(session, joined)).containsExactly("[18]", "[12]");
        } finally {
            LocalSpark.spark().catalog().dropTempView("two_rows");
        }
    }

    @Test
    void aTableInMemoryChangesLocallyAndIsQueriedOnSparkUnlessCached() {
        try (JobLog log = new JobLog()) {
            session.sql("CREATE TABLE kept AS VALUES 1, 2");
            session.sql("INSERT INTO kept SELECT col1 + 2 FROM kept");
            session.sql("DELETE FROM kept WHERE col1 = 1");
            assertThat(session.sql("DESCRIBE kept").count()).isEqualTo(1);
            assertThat(log.jobs()).isEmpty();
            assertThat(explain(session, "TABLE kept")).startsWith("== Runs on Spark");
            session.table("kept").cache();
            assertThat(explain(session, "SELECT sum(col1) FROM kept")).startsWith("== Runs locally");
            assertThat(rows(session, "SELECT sum(col1) FROM kept")).containsExactly("[9]");
        }
    }
}

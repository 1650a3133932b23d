package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Cancellation;
import dev.sinter.execution.meter.CodegenTotals;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.StageMetrics;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the engine measures of an observed query. */
class MeteringTest {
    private static final String JOIN = "SELECT f.id, d.name FROM facts f JOIN dims d ON f.k = d.k";

    private final Queries queries = new Queries();
    private final Engine engine = new Engine();
    private final CodegenTotals totals = new CodegenTotals();
    private long spillAbove = Long.MAX_VALUE;
    private long resultRows;

    @BeforeEach
    void createTables() {
        queries.given(
                "CREATE TABLE facts AS SELECT id, id % 5000 AS k, id * 7919 % 100000 AS v FROM range(100000)",
                "CREATE TABLE dims AS SELECT id AS k, concat('n', id) AS name FROM range(2500, 7500)");
    }

    @AfterEach
    void close() {
        engine.close();
        queries.close();
    }

    @Test
    void countsScansFiltersAndProjections() {
        assertRows(
                "SELECT id + 1 FROM facts WHERE k < 1000 AND v % 2 = 0",
                "Project=10000 Filter=10000 InMemoryScan=20000");
        assertRows("SELECT id FROM facts", "InMemoryScan=100000");
        assertRows("SELECT id FROM facts WHERE id % 100001 = 100000", "Filter=0 InMemoryScan=100000");
        assertRows("SELECT explode(array(k, k, k)) FROM dims", "Generate=15000 InMemoryScan=5000");
        assertRows("SELECT k FROM dims UNION ALL SELECT k FROM facts", "Union=105000 InMemoryScan=5000,100000");
        assertRows("SELECT rank() OVER (PARTITION BY k ORDER BY v) FROM facts", "Window=100000");
        assertRows("SELECT v FROM facts ORDER BY v", "Sort=100000 Exchange=100000");
    }

    @Test
    void countsTheRowsOfAFileBeforeItsFilter(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("n.csv"), Queries.repeat(3000, "\n", Integer::toString));
        queries.given("CREATE TEMPORARY VIEW n (x INT) USING csv OPTIONS (path '" + file + "')");
        assertRows("SELECT x FROM n WHERE x % 3 = 0", "Filter=1000 FileScan=3000");
        assertThat(only(run("SELECT x FROM n WHERE x % 3 = 0"), "FileScan")
                        .times()
                        .get("scan"))
                .isPositive();
    }

    @Test
    void takesTheCountThatAnAggregateKeepsOnlyIfItIsOfAllRows() {
        String sum = "SELECT sum(v) FROM facts WHERE id % 4 = 1";
        assertRows(sum, "Filter=25000 InMemoryScan=100000");
        assertThat(run(sum).stages().get(0).source()).doesNotContain("rows_0++");
        assertRows("SELECT count(nullif(id % 3, 0)), count_if(k < 9) FROM facts WHERE id % 4 = 1", "Filter=25000");
        assertRows(
                "SELECT count(*) FROM facts, range(3) r WHERE facts.id % 4 = 1",
                "Filter=25000 BroadcastNestedLoopJoin=75000");
    }

    @Test
    void countsGroups() {
        queries.inEachMode(() -> {
            List<OperatorMetrics> steps = named(run("SELECT k, sum(v) FROM facts GROUP BY k"), "HashAggregate");
            assertThat(steps.get(0).rows()).isEqualTo(5000);
            assertThat(steps.get(1).rows()).isIn(5000L, 10000L);
            for (OperatorMetrics step : steps) {
                assertThat(step.peakMemory()).isPositive();
                assertThat(step.times().get(OperatorMetrics.AGGREGATION)).isPositive();
                assertThat(step.estimatedRows().orElseThrow()).isBetween(4000L, 6000L);
            }
        });
    }

    @Test
    void countsEveryKindOfJoinInMemoryAndOnDisk() {
        for (long threshold : new long[] {Long.MAX_VALUE, 4096}) {
            spillAbove = threshold;
            for (String hint : List.of("BROADCAST", "SHUFFLE_HASH", "MERGE")) {
                assertJoin(hint, "JOIN", 50000);
                assertJoin(hint, "FULL JOIN", 102500);
                assertJoin(hint, "ANTI JOIN", 50000);
            }
        }
    }

    private void assertJoin(String hint, String kind, long rows) {
        String sql = "SELECT /*+ " + hint + "(d) */ * FROM facts f " + kind + " dims d ON f.k = d.k";
        for (String codegen : List.of("off", "strict")) {
            queries.session.set("codegen", codegen);
            QueryMeter.Snapshot snapshot = run(sql);
            OperatorMetrics join = operators(snapshot).stream()
                    .filter(operator -> operator.name().endsWith("Join"))
                    .findFirst()
                    .orElseThrow();
            assertThat(join.rows()).as(sql).isEqualTo(rows);
            assertThat(join.children().get(1).rows()).as(sql).isEqualTo(5000);
            if (!kind.equals("JOIN")) {
                assertThat(join.children().get(0).rows()).as(sql).isEqualTo(100000);
            }
            assertThat(join.times().get(OperatorMetrics.BUILD)).as(sql).isPositive();
            assertThat(join.peakMemory()).as(sql).isPositive().isLessThanOrEqualTo(snapshot.peakMemory());
            if (hint.equals("BROADCAST")) {
                assertThat(join.spilledBytes() > 0).as(sql).isEqualTo(spillAbove < Long.MAX_VALUE);
            }
            assertThat(snapshot.stages())
                    .extracting(StageMetrics::id)
                    .doesNotHaveDuplicates()
                    .doesNotContain(0);
        }
    }

    @Test
    void countsTheSidesOfAProductOnce() {
        assertRows(
                "SELECT /*+ SHUFFLE_REPLICATE_NL(b) */ * FROM range(300) a, range(200) b",
                "CartesianProduct=60000 Range=300,200 Exchange=300,200");
    }

    @Test
    void stopsCountingWhereALimitStops() {
        queries.inEachMode(() -> {
            QueryMeter.Snapshot snapshot = run("SELECT id FROM range(60000) WHERE id % 10 = 9 LIMIT 5 OFFSET 2");
            // Steps take a whole batch at a time.
            boolean stepped =
                    snapshot.stages().stream().anyMatch(stage -> stage.mode() == StageMetrics.Mode.VECTORIZED);
            long read = only(snapshot, "Range").rows();
            assertThat(read).isBetween(70L, stepped ? ColumnarBatch.ROWS : 70L);
            assertThat(only(snapshot, "Filter").rows()).isEqualTo(read / 10);
            assertThat(only(snapshot, "GlobalLimit").rows()).isEqualTo(5);
        });
        assertRows("SELECT id FROM range(60000) ORDER BY -id LIMIT 3", "TopN=3 Range=60000");
    }

    @Test
    void addsUpTheRoundsOfARecursion() {
        assertRows(
                "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 20) SELECT n FROM r",
                "Recursion=20 Filter=19 PreviousRound=20");
    }

    @Test
    void showsASharedSubplanOnce() {
        assertRows(
                "WITH s AS (SELECT k, sum(v) AS t FROM facts GROUP BY k) SELECT * FROM s UNION ALL SELECT * FROM s",
                "ReusedExchange=5000,5000 InMemoryScan=100000");
    }

    @Test
    void givesScalarSubqueriesTreesOfTheirOwn() {
        queries.inEachMode(() -> {
            QueryMeter.Snapshot snapshot = run("SELECT id FROM facts WHERE k > (SELECT avg(k) - 1 FROM dims)");
            assertThat(snapshot.subqueries()).extracting(OperatorMetrics::rows).containsExactly(1L);
            assertThat(named(snapshot, "InMemoryScan"))
                    .last()
                    .extracting(OperatorMetrics::rows)
                    .isEqualTo(5000L);
            assertThat(operators(snapshot)).extracting(OperatorMetrics::id).doesNotHaveDuplicates();
            assertThat(resultRows).isEqualTo(20);
        });
    }

    @Test
    void putsSpillsDownToTheOperatorThatMadeThem() {
        String sql = "SELECT id, id * 7919 % 60000 AS v FROM range(60000) SORT BY v";
        assertThat(only(run(sql), "Sort").spilledBytes()).isZero();
        spillAbove = 16384;
        queries.inEachMode(() -> {
            QueryMeter.Snapshot sorted = run(sql);
            assertThat(only(sorted, "Sort").rows()).isEqualTo(60000);
            assertThat(only(sorted, "Sort").spilledBytes()).isGreaterThan(60000 * 8);
            assertThat(only(sorted, "Sort").times().get(OperatorMetrics.SORT)).isPositive();
            assertThat(only(sorted, "Range").spilledBytes()).isZero();
            QueryMeter.Snapshot grouped = run("SELECT id * 7919 % 60000, count(*) FROM range(60000) GROUP BY 1");
            assertThat(named(grouped, "HashAggregate").get(0).rows()).isEqualTo(60000);
            assertThat(operators(grouped).stream()
                            .mapToLong(OperatorMetrics::spilledBytes)
                            .sum())
                    .isPositive();
        });
    }

    @Test
    void carriesEstimatesThroughThePlanner() {
        QueryMeter.Snapshot filtered = run("SELECT id + 1 FROM facts WHERE k < 1000 AND v % 2 = 0");
        long scanned = only(filtered, "InMemoryScan").estimatedRows().orElseThrow();
        assertThat(scanned).isBetween(19000L, 21000L);
        assertThat(only(filtered, "Filter").estimatedRows().orElseThrow()).isLessThan(scanned);
        assertThat(only(filtered, "Project").estimatedRows())
                .isEqualTo(only(filtered, "Filter").estimatedRows());
        assertThat(named(run(JOIN), "InMemoryScan"))
                .extracting(scan -> scan.estimatedRows().orElseThrow())
                .containsExactly(100000L, 5000L);
    }

    @Test
    void linksEachOperatorToItsLinesEvenInSplitMethods() {
        for (String limit : List.of("8000", "200")) {
            queries.session.set("huge_method_limit", limit);
            QueryMeter.Snapshot snapshot =
                    run("SELECT sqrt(f.v) FROM facts f JOIN dims d ON f.k = d.k WHERE f.id % 7 = 3");
            assertThat(linesOf(snapshot, only(snapshot, "BroadcastHashJoin")))
                    .contains(".first(")
                    .doesNotContain("squareRoot");
            assertThat(linesOf(snapshot, Objects.requireNonNull(snapshot.root())))
                    .contains("squareRoot")
                    .doesNotContain(".first(");
            assertThat(linesOf(snapshot, named(snapshot, "InMemoryScan").get(0)))
                    .contains(".advance()");
            assertThat(only(snapshot, "Filter").sourceLines()).isNotEmpty();
            assertThat(only(snapshot, "BroadcastHashJoin").rows()).isEqualTo(resultRows);
        }
    }

    @Test
    void tellsHowEachStageRan() {
        String sql = "SELECT shiftleft(v, 3) ^ bit_count(k) ^ %d FROM facts";
        run(sql.formatted(1));
        long hits = totals.snapshot().cacheHits();
        StageMetrics stage = run(sql.formatted(2)).stages().get(0);
        assertThat(stage.mode()).isEqualTo(StageMetrics.Mode.COMPILED);
        assertThat(stage.cacheHit()).isTrue();
        assertThat(stage.largestMethod()).isPositive();
        assertThat(List.of(stage.pipelineTime(), stage.generationTime())).doesNotContain(Duration.ZERO);
        assertThat(totals.snapshot().cacheHits()).isEqualTo(hits + 1);
        assertThat(totals.snapshot().compilations()).isEqualTo(1);

        queries.session.set("codegen", "on");
        stage = run("SELECT id + 1 FROM range(3)").stages().get(0);
        assertThat(stage.mode()).isEqualTo(StageMetrics.Mode.VECTORIZED);
        assertThat(stage.vectorizedRows()).isEqualTo(3);
        stage = run("SELECT id + rand() FROM range(3)").stages().get(0);
        assertThat(stage.mode()).isEqualTo(StageMetrics.Mode.INTERPRETED);
        assertThat(stage.source()).isEmpty();

        queries.session.set("huge_method_limit", "10");
        QueryMeter.Snapshot fallen = run("SELECT id + rand() FROM facts");
        assertThat(fallen.stages().get(0).mode()).isEqualTo(StageMetrics.Mode.FALLBACK);
        assertThat(fallen.stages().get(0).reason()).contains("huge_method_limit");
        assertThat(only(fallen, "InMemoryScan").rows()).isEqualTo(100000);
    }

    @Test
    void leavesCountersOutOfAQueryThatNobodyObserves() {
        assertThat(run(JOIN).stages().get(0).source()).contains("RowCounter");
        assertThat(queries.source(JOIN)).doesNotContain("RowCounter");
    }

    @Test
    void progressRisesWithTheMorselsOfEachPipeline() {
        queries.session.set("threads", "1");
        QueryMeter meter = QueryMeter.observing(totals);
        QueryContext context = engine.newContext(queries.session.settings(), new Cancellation());
        String sql = "SELECT id FROM range(1000000) WHERE id + (SELECT max(id % 3) FROM range(1000000)) > 0";
        List<Double> fractions = new ArrayList<>();
        assertThat(meter.progress()).isZero();
        try (ResultCursor cursor =
                engine.open(new Optimizer(context.settings()).execute(queries.plan(sql)), context, meter)) {
            do {
                fractions.add(meter.progress());
            } while (cursor.next() != null);
        } finally {
            context.memory().close();
        }
        assertThat(fractions).isSorted();
        assertThat(fractions.get(0)).isBetween(0.3, 0.7);
        assertThat(fractions.stream().distinct().count()).isGreaterThan(100);
        assertThat(meter.progress()).isEqualTo(1);
    }

    /** {@code expected} has a word for each name, with the rows of its operators from the top down. */
    private void assertRows(String sql, String expected) {
        queries.inEachMode(() -> {
            QueryMeter.Snapshot snapshot = run(sql);
            for (String word : expected.split(" ", -1)) {
                String name = word.substring(0, word.indexOf('='));
                List<String> rows = named(snapshot, name).stream()
                        .map(operator -> Long.toString(operator.rows()))
                        .toList();
                assertThat(name + "=" + String.join(",", rows)).as(sql).isEqualTo(word);
            }
        });
    }

    private QueryMeter.Snapshot run(String sql) {
        QueryMeter meter = QueryMeter.observing(totals);
        QueryContext context = engine.newContext(queries.session.settings(), new Cancellation());
        context.memory().spillAbove(spillAbove);
        resultRows = 0;
        try (ResultCursor cursor =
                engine.open(new Optimizer(context.settings()).execute(queries.plan(sql)), context, meter)) {
            for (ColumnarBatch batch = cursor.next(); batch != null; batch = cursor.next()) {
                resultRows += batch.size;
            }
        } finally {
            context.memory().close();
        }
        QueryMeter.Snapshot snapshot = meter.snapshot();
        assertThat(Objects.requireNonNull(snapshot.root()).rows()).as(sql).isEqualTo(resultRows);
        return snapshot;
    }

    private static String linesOf(QueryMeter.Snapshot snapshot, OperatorMetrics operator) {
        List<String> source = snapshot.stages().stream()
                .filter(stage -> stage.id() == operator.stage().orElseThrow())
                .flatMap(stage -> stage.source().lines())
                .toList();
        List<String> own = new ArrayList<>();
        for (OperatorMetrics.LineRange range : operator.sourceLines()) {
            own.addAll(source.subList(range.first() - 1, range.last()));
        }
        return String.join("\n", own);
    }

    private static OperatorMetrics only(QueryMeter.Snapshot snapshot, String name) {
        assertThat(named(snapshot, name)).as(name).hasSize(1);
        return named(snapshot, name).get(0);
    }

    private static List<OperatorMetrics> named(QueryMeter.Snapshot snapshot, String name) {
        return operators(snapshot).stream()
                .filter(each -> each.name().equals(name))
                .toList();
    }

    private static List<OperatorMetrics> operators(QueryMeter.Snapshot snapshot) {
        List<OperatorMetrics> all = new ArrayList<>();
        add(Objects.requireNonNull(snapshot.root()), all);
        snapshot.subqueries().forEach(subquery -> add(subquery, all));
        return all;
    }

    private static void add(OperatorMetrics operator, List<OperatorMetrics> all) {
        all.add(operator);
        operator.children().forEach(child -> add(child, all));
    }
}

package dev.sinter.spark.result;

import dev.sinter.context.DeepStack;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.spark.query.SparkQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * What a query did on Spark, for {@code EXPLAIN ANALYZE}, profiles and listeners: an operator named {@code Spark}, above
 * those of Spark's own operators that count their rows. Thread-safe.
 */
public final class SparkReport implements QueryMeter.Elsewhere {
    private static final int MOST_FIELDS = 25;

    private final SparkQuery query;
    private final AtomicLong rows = new AtomicLong();
    private volatile @Nullable SparkPlan plan;
    private volatile double progress;

    private SparkReport(SparkQuery query) {
        this.query = query;
    }

    /** A report from which the query's meter reads from now on. */
    public static SparkReport of(SparkQuery query) {
        SparkReport report = new SparkReport(query);
        query.request().meter().readFrom(report);
        return report;
    }

    /** Counts rows that reached the application, or were written. */
    public void addRows(long more) {
        rows.addAndGet(more);
    }

    /** Reports the operators of the plan that runs. */
    public void watch(SparkPlan executed) {
        plan = executed;
    }

    void advanceTo(double fraction) {
        progress = fraction;
    }

    @Override
    public double progress() {
        return progress;
    }

    @Override
    public OperatorMetrics root() {
        return DeepStack.call(() -> {
            SparkPlan top = plan;
            List<OperatorMetrics> children = new ArrayList<>();
            if (top != null) {
                collect(top, new AtomicInteger(1), children);
            }
            return operator(1, "Spark", "Spark " + query.place(), rows.get(), 0, 0, children);
        });
    }

    private void collect(SparkPlan node, AtomicInteger lastId, List<OperatorMetrics> found) {
        long given = metric(node, "numOutputRows", -1);
        int id = given < 0 ? 0 : lastId.incrementAndGet();
        List<OperatorMetrics> children = given < 0 ? found : new ArrayList<>();
        for (SparkPlan input : inputs(node)) {
            collect(input, lastId, children);
        }
        if (given >= 0) {
            found.add(operator(
                    id,
                    query.readable(node.nodeName().strip()),
                    query.readable(node.simpleString(MOST_FIELDS)),
                    given,
                    metric(node, "peakMemory", 0),
                    metric(node, "spillSize", 0),
                    children));
        }
    }

    private static List<SparkPlan> inputs(SparkPlan node) {
        if (node instanceof AdaptiveSparkPlanExec adaptive) {
            return List.of(adaptive.executedPlan());
        }
        return node instanceof QueryStageExec stage
                ? List.of(stage.plan())
                : CollectionConverters.asJava(node.children());
    }

    private static long metric(SparkPlan node, String name, long absent) {
        Option<SQLMetric> metric = node.metrics().get(name);
        return metric.isDefined() ? Math.max(0, metric.get().value()) : absent;
    }

    private static OperatorMetrics operator(
            int id,
            String name,
            String description,
            long rows,
            long peak,
            long spilled,
            List<OperatorMetrics> children) {
        return new OperatorMetrics(
                id,
                name,
                description,
                OptionalInt.empty(),
                rows,
                OptionalLong.empty(),
                peak,
                spilled,
                Map.of(),
                List.of(),
                children);
    }
}

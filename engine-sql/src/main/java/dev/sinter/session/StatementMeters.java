package dev.sinter.session;

import dev.sinter.context.DeepStack;
import dev.sinter.execution.meter.CodegenTotals;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.execution.meter.QueryMeter.Snapshot;
import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.StageMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The meters of a statement's queries. It has several if it fills a cache first, or writes to several tables. */
final class StatementMeters {
    private static final Snapshot NOTHING = new Snapshot(null, List.of(), List.of(), Duration.ZERO, Duration.ZERO, 0);

    private final List<QueryMeter> meters = new CopyOnWriteArrayList<>();
    private volatile int foreseen;
    private final AtomicInteger begun = new AtomicInteger();

    /** Notes that a command runs at least this many queries. */
    void foresee(int queries) {
        foreseen = queries;
    }

    /** Notes a query that gets its meter only after the caches that it reads have been filled. */
    void begin() {
        begun.incrementAndGet();
    }

    /** The meter for a query that starts now. */
    QueryMeter next(CodegenTotals totals) {
        QueryMeter meter = QueryMeter.observing(totals);
        meters.add(meter);
        return meter;
    }

    /** Forgets the queries so far, as the statement starts again. */
    synchronized void discard() {
        meters.clear();
        begun.set(0);
    }

    /** The mean of the queries so far and of those that are known to follow. */
    synchronized double progress() {
        int count = meters.size();
        if (count == 0) {
            return 0;
        }
        // The earlier queries have ended, even those that a limit kept from reading all their input.
        double done = count - 1 + meters.get(count - 1).progress();
        return done / Math.max(count, Math.max(foreseen, begun.get()));
    }

    /** The rows that the last query gave. */
    long lastRows() {
        OperatorMetrics root = snapshot().root();
        return root == null ? 0 : root.rows();
    }

    /** The last query, with the earlier ones among its subqueries. */
    synchronized Snapshot snapshot() {
        Snapshot all = NOTHING;
        for (int i = meters.size() - 1; i >= 0; i--) {
            Snapshot later = all;
            Snapshot earlier = meters.get(i).snapshot();
            all = later.root() == null && later.subqueries().isEmpty()
                    ? earlier
                    : DeepStack.call(() -> merge(later, earlier));
        }
        return all;
    }

    /** Each query numbers its operators and stages from 1, so the earlier one's go on from the later one's. */
    private static Snapshot merge(Snapshot later, Snapshot earlier) {
        int lastOperator = lastId(topsOf(later));
        int lastStage = 0;
        for (StageMetrics stage : later.stages()) {
            lastStage = Math.max(lastStage, stage.id());
        }
        List<OperatorMetrics> subqueries = new ArrayList<>(later.subqueries());
        subqueries.addAll(shifted(topsOf(earlier), lastOperator, lastStage));
        List<StageMetrics> stages = new ArrayList<>(later.stages());
        for (StageMetrics stage : earlier.stages()) {
            stages.add(new StageMetrics(
                    stage.id() + lastStage,
                    stage.mode(),
                    stage.reason(),
                    stage.pipelineTime(),
                    stage.generationTime(),
                    stage.compileTime(),
                    stage.cacheHit(),
                    stage.largestMethod(),
                    stage.source(),
                    stage.inputRows(),
                    stage.vectorizedRows()));
        }
        return new Snapshot(
                later.root(),
                subqueries,
                stages,
                later.planningTime().plus(earlier.planningTime()),
                later.codegenTime().plus(earlier.codegenTime()),
                Math.max(later.peakMemory(), earlier.peakMemory()));
    }

    private static List<OperatorMetrics> topsOf(Snapshot query) {
        List<OperatorMetrics> tops = new ArrayList<>(query.subqueries());
        OperatorMetrics root = query.root();
        if (root != null) {
            tops.add(0, root);
        }
        return tops;
    }

    private static int lastId(List<OperatorMetrics> operators) {
        int last = 0;
        for (OperatorMetrics operator : operators) {
            last = Math.max(last, Math.max(operator.id(), lastId(operator.children())));
        }
        return last;
    }

    private static List<OperatorMetrics> shifted(List<OperatorMetrics> operators, int byOperators, int byStages) {
        List<OperatorMetrics> result = new ArrayList<>();
        for (OperatorMetrics operator : operators) {
            OptionalInt stage = operator.stage();
            result.add(new OperatorMetrics(
                    operator.id() + byOperators,
                    operator.name(),
                    operator.description(),
                    stage.isPresent() ? OptionalInt.of(stage.getAsInt() + byStages) : stage,
                    operator.rows(),
                    operator.estimatedRows(),
                    operator.peakMemory(),
                    operator.spilledBytes(),
                    operator.times(),
                    operator.sourceLines(),
                    shifted(operator.children(), byOperators, byStages)));
        }
        return result;
    }
}

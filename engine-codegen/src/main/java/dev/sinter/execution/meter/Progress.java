package dev.sinter.execution.meter;

import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.TableWriteExec;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.exchange.SharedExec;
import dev.sinter.physical.join.BroadcastExchangeExec;
import dev.sinter.physical.scan.ScanExec;
import dev.sinter.runtime.meter.OperatorStats;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * How far a query has come: the share of each pipeline's morsels that are done, weighted by the rows that its operators
 * are expected to handle. Thread-safe.
 */
final class Progress {
    /** A file's rows are only guessed, and a pipeline may have more to do after its last row. */
    private static final double MOST_BY_ROWS = 0.95;

    private static final class Pipeline {
        final OperatorStats end;
        final List<OperatorStats> scans = new ArrayList<>();
        double weight = 1;
        double storedRows;

        Pipeline(OperatorStats end) {
            this.end = end;
        }

        /** Where a morsel is long work, the rows that the scans have given show progress within it. */
        double fractionDone() {
            double byMorsels = end.fractionDone();
            // The last batch that was read has yet to be worked on.
            long given = -ColumnarBatch.ROWS;
            for (OperatorStats scan : scans) {
                given += scan.rows();
            }
            return storedRows == 0 ? byMorsels : Math.max(byMorsels, Math.min(MOST_BY_ROWS, given / storedRows));
        }
    }

    private final Function<PhysicalPlan, OperatorStats> operatorStats;
    private final Set<PhysicalPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Pipeline> pipelines = new ArrayList<>();

    /** The part of the way that the plan which is running stands for. */
    private double from;

    private double to;
    private double reported;

    Progress(Function<PhysicalPlan, OperatorStats> operatorStats) {
        this.operatorStats = operatorStats;
    }

    /**
     * Moves on to a plan that is about to run. Scalar subqueries run before the plan around them is known.
     *
     * @param rowsAfter a guess at the rows that later plans will handle
     */
    synchronized void start(PhysicalPlan plan, double rowsAfter) {
        pipelines.clear();
        addPipeline(plan instanceof TableWriteExec ? plan.child(0) : plan);
        double weight = 0;
        for (Pipeline pipeline : pipelines) {
            weight += pipeline.weight;
        }
        from = to;
        to = from + (1 - from) * weight / (weight + rowsAfter);
    }

    synchronized double fraction() {
        double all = 0;
        double done = 0;
        for (Pipeline pipeline : pipelines) {
            all += pipeline.weight;
            done += pipeline.weight * pipeline.fractionDone();
        }
        if (all > 0) {
            reported = Math.min(1, Math.max(reported, from + (to - from) * done / all));
        }
        return reported;
    }

    private void addPipeline(PhysicalPlan end) {
        if (seen.add(end)) {
            Pipeline pipeline = new Pipeline(operatorStats.apply(end));
            pipelines.add(pipeline);
            addOperator(end, pipeline);
        }
    }

    private void addOperator(PhysicalPlan operator, Pipeline pipeline) {
        boolean breaks = operator instanceof ExchangeExec
                || operator instanceof BroadcastExchangeExec
                || operator instanceof SharedExec;
        if (operator instanceof ScanExec scan && Double.isFinite(scan.rowCount())) {
            pipeline.scans.add(operatorStats.apply(scan));
            pipeline.storedRows += scan.rowCount();
            pipeline.weight += scan.rowCount();
        } else if (breaks || !operator.keepsRows()) {
            pipeline.weight += Math.min(operator.estimatedRows(), Long.MAX_VALUE);
        }
        for (PhysicalPlan child : operator.children()) {
            if (breaks) {
                addPipeline(child);
            } else {
                addOperator(child, pipeline);
            }
        }
    }
}

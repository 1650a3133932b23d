package dev.sinter.execution.meter;

import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.exchange.SharedExec;
import dev.sinter.physical.join.BroadcastExchangeExec;
import dev.sinter.physical.scan.ScanExec;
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
    private static final class Pipeline {
        final Tally end;
        double weight = 1;

        Pipeline(Tally end) {
            this.end = end;
        }
    }

    private final Function<PhysicalPlan, Tally> tallies;
    private final Set<PhysicalPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Pipeline> pipelines = new ArrayList<>();

    /** The part of the way that the plan which is running stands for. */
    private double from;

    private double to;
    private double reported;

    Progress(Function<PhysicalPlan, Tally> tallies) {
        this.tallies = tallies;
    }

    /**
     * Moves on to a plan that is about to run. Scalar subqueries run before the plan around them is known.
     *
     * @param rowsAfter a guess at the rows that later plans will handle
     */
    synchronized void start(PhysicalPlan plan, double rowsAfter) {
        pipelines.clear();
        addPipeline(plan);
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
            done += pipeline.weight * pipeline.end.fractionDone();
        }
        if (all > 0) {
            reported = Math.min(1, Math.max(reported, from + (to - from) * done / all));
        }
        return reported;
    }

    private void addPipeline(PhysicalPlan end) {
        if (seen.add(end)) {
            Pipeline pipeline = new Pipeline(tallies.apply(end));
            pipelines.add(pipeline);
            addOperator(end, pipeline);
        }
    }

    private void addOperator(PhysicalPlan operator, Pipeline pipeline) {
        boolean breaks = operator instanceof ExchangeExec
                || operator instanceof BroadcastExchangeExec
                || operator instanceof SharedExec;
        if (breaks || !operator.keepsRows()) {
            double rows = operator instanceof ScanExec scan && Double.isFinite(scan.rowCount())
                    ? scan.rowCount()
                    : operator.estimatedRows();
            pipeline.weight += Math.min(rows, Long.MAX_VALUE);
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

package dev.sinter.execution.meter;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Stage;
import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.StageMetrics;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.TableWriteExec;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.aggregate.HashAggregateExec;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.exchange.SharedExec;
import dev.sinter.physical.join.JoinExec;
import dev.sinter.physical.scan.ScanExec;
import dev.sinter.physical.sort.SortExec;
import dev.sinter.physical.window.WindowExec;
import dev.sinter.physical.window.WindowGroupLimitExec;
import dev.sinter.runtime.meter.OperatorStats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a query's operatorStats into the records that users see. */
final class MetricsBuilder {
    /** A stage is compiled again when a join in it spills, and in a recursion that can happen in every round. */
    private static final class Versions {
        final int id;
        final List<QueryMeter.Compiled> all = new ArrayList<>();

        Versions(int id) {
            this.id = id;
        }

        Stage latest() {
            return all.get(all.size() - 1).stage();
        }
    }

    private final Function<PhysicalPlan, OperatorStats> operatorStats;
    private final IdentityHashMap<PhysicalPlan, Double> estimates;
    private final List<Versions> stages = new ArrayList<>();
    private final IdentityHashMap<PhysicalPlan, Versions> stagesByTop = new IdentityHashMap<>();
    private final Set<PhysicalPlan> sharedInputs = Collections.newSetFromMap(new IdentityHashMap<>());
    private int operators;

    MetricsBuilder(
            Function<PhysicalPlan, OperatorStats> operatorStats,
            IdentityHashMap<PhysicalPlan, Double> estimates,
            List<QueryMeter.Compiled> all) {
        this.operatorStats = operatorStats;
        this.estimates = estimates;
        int lastId = 0;
        for (QueryMeter.Compiled compiled : all) {
            lastId = Math.max(lastId, compiled.node().id());
        }
        for (QueryMeter.Compiled compiled : all) {
            WholeStageCodegenExec node = compiled.node();
            Versions versions = stagesByTop.get(node.child(0));
            if (versions == null) {
                // The stage that feeds a spilled join is not in the plan, and so has no number yet.
                versions = new Versions(node.id() == 0 ? ++lastId : node.id());
                stagesByTop.put(node.child(0), versions);
                stages.add(versions);
            }
            versions.all.add(compiled);
        }
        stages.sort(Comparator.comparingInt(versions -> versions.id));
    }

    List<StageMetrics> stages() {
        List<StageMetrics> result = new ArrayList<>();
        for (Versions versions : stages) {
            result.add(stage(versions));
        }
        return List.copyOf(result);
    }

    private StageMetrics stage(Versions versions) {
        Set<PhysicalPlan> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
        PhysicalPlan first = versions.all.get(0).node();
        long pipeline = -inputNanos(first.child(0));
        long generation = 0;
        long compilation = 0;
        int compilations = 0;
        int cacheHits = 0;
        for (QueryMeter.Compiled compiled : versions.all) {
            pipeline += nodes.add(compiled.node()) ? readingNanos(compiled.node()) : 0;
            generation += compiled.stage().cost().generationNanos();
            compilation += compiled.stage().cost().compileNanos();
            compilations += compiled.stage().cost().compilations();
            cacheHits += compiled.stage().cost().cacheHits();
        }
        Stage stage = versions.latest();
        StageMetrics.Mode mode = StageMetrics.Mode.COMPILED;
        String reason = stage.fallbackReason();
        if (reason != null) {
            mode = StageMetrics.Mode.FALLBACK;
        } else if (stage == Stage.STEPPED) {
            mode = StageMetrics.Mode.VECTORIZED;
            reason = "its rows so far would not have repaid compiling";
        } else if (!stage.isFused()) {
            mode = StageMetrics.Mode.INTERPRETED;
            reason = "its input is too small to repay compiling";
        }
        return new StageMetrics(
                versions.id,
                mode,
                reason,
                Duration.ofNanos(Math.max(0, pipeline)),
                Duration.ofNanos(generation),
                Duration.ofNanos(compilation),
                cacheHits > 0 && compilations == 0,
                stage.largestMethod(),
                stage.source(versions.id),
                inputRows(first.child(0)),
                operatorStats.apply(first).steppedRows.sum());
    }

    private long inputRows(PhysicalPlan top) {
        PhysicalPlan input = top;
        while (input instanceof CodegenSupport && !input.children().isEmpty()) {
            input = input.child(0);
        }
        while (input.keepsRows()) {
            input = input.child(0);
        }
        return operatorStats.apply(input).rows();
    }

    /** A tree of operators, in which a shared subplan stands only below the first operator that reads it. */
    OperatorMetrics operator(PhysicalPlan root) {
        return operator(root, null);
    }

    private OperatorMetrics operator(PhysicalPlan node, @Nullable Versions enclosing) {
        if (node instanceof WholeStageCodegenExec) {
            return operator(node.child(0), null);
        }
        Versions stage = node instanceof CodegenSupport ? stagesByTop.getOrDefault(node, enclosing) : null;
        int id = ++operators;
        List<OperatorMetrics> children = new ArrayList<>();
        if (!(node instanceof SharedExec) || sharedInputs.add(node.child(0))) {
            for (PhysicalPlan child : node.children()) {
                children.add(operator(child, stage));
            }
        }
        OperatorStats stats = operatorStats.apply(node);
        Double estimate = estimates.get(node);
        String description = node.describe();
        return new OperatorMetrics(
                id,
                nameIn(description),
                description,
                stage == null ? OptionalInt.empty() : OptionalInt.of(stage.id),
                node.keepsRows() ? children.get(0).rows() : stats.rows(),
                estimate == null ? OptionalLong.empty() : OptionalLong.of(Math.round(estimate)),
                stats.peakMemory(),
                stats.spilledBytes(),
                times(node, stats),
                stage == null ? List.of() : stage.latest().linesOf(node),
                children);
    }

    private static String nameIn(String description) {
        int end = 0;
        while (end < description.length() && Character.isLetter(description.charAt(end))) {
            end++;
        }
        return description.substring(0, end);
    }

    private Map<String, Duration> times(PhysicalPlan node, OperatorStats stats) {
        long own = stats.ownNanos.sum();
        if (node instanceof JoinExec) {
            return time(OperatorMetrics.BUILD, own);
        }
        if (node instanceof HashAggregateExec) {
            return time(OperatorMetrics.AGGREGATION, own - inputNanos(node));
        }
        if (node instanceof TableWriteExec) {
            return time("write", own);
        }
        if (node instanceof SortExec) {
            return time(OperatorMetrics.SORT, own);
        }
        if (node instanceof WindowExec || node instanceof WindowGroupLimitExec) {
            return time("window", readingNanos(node) - readingNanos(node.child(0)));
        }
        if (node instanceof ScanExec scan && !scan.needsLoop()) {
            return time("scan", readingNanos(node));
        }
        return node instanceof ExchangeExec && own > 0 ? time("exchange", own) : Map.of();
    }

    private static Map<String, Duration> time(String name, long nanos) {
        return Map.of(name, Duration.ofNanos(Math.max(0, nanos)));
    }

    /** The time for which an operator, and those that can be fused with it, have waited for the batches of others. */
    private long inputNanos(PhysicalPlan operator) {
        long nanos = 0;
        for (PhysicalPlan child : operator.children()) {
            if (!(child instanceof CodegenSupport)) {
                nanos += readingNanos(child);
            } else if (!stagesByTop.containsKey(child)) {
                nanos += inputNanos(child);
            }
        }
        return nanos;
    }

    private long readingNanos(PhysicalPlan node) {
        return operatorStats.apply(node).readingNanos.sum();
    }
}

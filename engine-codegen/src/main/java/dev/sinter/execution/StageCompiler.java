package dev.sinter.execution;

import dev.sinter.SinterException;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.GeneratedStage;
import dev.sinter.codegen.Stage;
import dev.sinter.codegen.StageCost;
import dev.sinter.compiler.ClassCache;
import dev.sinter.compiler.CompiledClass;
import dev.sinter.context.Settings;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.metrics.QueryMetrics.Phase;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.join.BroadcastJoinExec;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Operator;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.vector.DebugFlags;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides how each stage of one query runs: in precompiled steps, as a generated class, or on Volcano iterators. Thread-safe.
 *
 * <pre>
 * planned    stages over large scans that cannot run in steps are compiled, side by side; under codegen=strict, all are
 * prepared   a stage starts in steps, unless its earlier runs or one morsel alone would have repaid compiling it
 *            one that cannot is compiled, or interpreted if its input has turned out small
 *            a compiled stage in which a join has spilled is compiled again, since it then reads batches from disk
 * running    a stage in steps is compiled if the morsels that are left repay it
 * </pre>
 */
final class StageCompiler {
    /**
     * Generated source has three or more characters for each byte of bytecode as a rule, so this many characters for
     * each byte of the limit leave a margin. If they do not, the second try has far shorter methods.
     */
    private static final double[] CHARS_PER_BYTE = {1.5, 0.4};

    /** What a new class costs: Janino's time, the JIT's, and the rows that run slowly until that is done. */
    private static final double FUSION_NANOS = 50e6;

    /** The first class also has to wait for Janino to be loaded. */
    private static final double FIRST_FUSION_NANOS = 4 * FUSION_NANOS;

    /** Even a class that is hot is found by its source, which has to be generated in each run. */
    private static final double GENERATION_NANOS = 100_000;

    /** With more rows than this, it pays to get a loop compiled sooner than it would be by itself. */
    private static final int WARMING_ROWS = 20_000;

    private final QueryContext query;
    private final ClassCache classes;
    private final QueryMeter meter;
    private final Map<PhysicalPlan, Stage> stages = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Set<PhysicalPlan> ofHugePlans =
            Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

    /** The stages that can run in steps. */
    private final Map<PhysicalPlan, StageShape> shapes = Collections.synchronizedMap(new IdentityHashMap<>());

    StageCompiler(QueryContext query, ClassCache classes, QueryMeter meter) {
        this.query = query;
        this.classes = classes;
        this.meter = meter;
    }

    /**
     * Compiles the stages of a new plan that are known to need it.
     *
     * @param loopsWithinRows whether few rows need not mean little work
     */
    void planned(PhysicalPlan plan, boolean loopsWithinRows) {
        List<WholeStageCodegenExec> nodes = WholeStageCodegenExec.allIn(List.of(plan));
        if (query.settings().codegen() == Settings.Codegen.ON && !loopsWithinRows) {
            boolean huge = InputSizes.isHuge(plan);
            if (huge) {
                ofHugePlans.addAll(nodes);
            }
            List<WholeStageCodegenExec> large = new ArrayList<>();
            for (WholeStageCodegenExec node : nodes) {
                StageShape shape = huge ? null : StageShape.of(node);
                if (shape != null) {
                    shapes.put(node, shape);
                } else if (InputSizes.readsLargeScan(node, huge)) {
                    large.add(node);
                }
            }
            nodes = large;
        }
        if (!nodes.isEmpty()) {
            compileAll(nodes);
        }
    }

    /** Compiles some stages side by side. */
    void compileAll(List<WholeStageCodegenExec> nodes) {
        Phase before = meter.enter(Phase.CODE_GENERATION);
        try {
            query.workers()
                    .forEach(nodes.size(), i -> stages.put(nodes.get(i), compile(nodes.get(i), operator -> false)));
        } finally {
            meter.enter(before);
        }
    }

    /** A stage that {@link #compileAll} has compiled. */
    Stage compiled(WholeStageCodegenExec node) {
        return Objects.requireNonNull(stages.get(node));
    }

    /** How a stage runs whose operators have been prepared. */
    WholeStageCodegenExec.Runner forPrepared(
            WholeStageCodegenExec node, Morsels morsels, InputSizes sizes, WorkerContext run) {
        StageShape shape = shapes.get(node);
        if (shape == null
                || (!sizes.isSmall(node, false)
                        && repaysAtOnce(
                                shape, sizes.likelyMostRows(node) * InputSizes.likelyShareScanned(node), morsels))) {
            return node.runningAs(withoutSteps(node, sizes, run));
        }
        if (stages.putIfAbsent(node, Stage.STEPPED) == null) {
            meter.compiled(node, Stage.STEPPED);
        }
        boolean warmsLoops =
                sizes.likelyMostRows(node) > WARMING_ROWS && !classes.accounts().knows(shape.hash());
        forgo(shape, -GENERATION_NANOS);
        return new SteppedStage(node, shape, morsels, warmsLoops, this);
    }

    /** A stage can move only between morsels, so with few of them it has to go by the most rows that they may have. */
    private boolean repaysAtOnce(StageShape shape, double rows, Morsels morsels) {
        boolean few = morsels.count() <= query.workers().threads();
        return classes.accounts().balance(shape.hash()) >= fusionNanos()
                || (few && rows * shape.forgoneNanos() >= fusionNanos());
    }

    /** The time that fused code must save to be worth having. */
    double fusionNanos() {
        return classes.isEmpty() ? FIRST_FUSION_NANOS : FUSION_NANOS;
    }

    /** Notes time that fused code would have saved. */
    void forgo(StageShape shape, double nanos) {
        classes.accounts().add(shape.hash(), nanos);
    }

    /** Compiles a stage that is running in steps, as which its later runs then start. Null if it has to stay in steps. */
    @Nullable
    Stage midway(WholeStageCodegenExec node, StageShape shape, WorkerContext run) {
        Stage stage = forThisRun(node, run);
        if (!stage.isFused()) {
            return null;
        }
        forgo(shape, DebugFlags.RANDOM_FUSION ? 0 : FUSION_NANOS);
        return stage;
    }

    private Stage withoutSteps(WholeStageCodegenExec node, InputSizes sizes, WorkerContext run) {
        if (holdsSpilledJoin(node.child(0), run)) {
            return forThisRun(node, run);
        }
        Stage stage = stages.get(node);
        // Each round of a recursion prepares the same stages again, perhaps with more rows.
        if ((stage == null || stage == Stage.INTERPRETED || stage == Stage.STEPPED)
                && !sizes.isSmall(node, ofHugePlans.contains(node))) {
            stage = timed(() -> compile(node, operator -> false));
        } else if (stage == null) {
            stage = Stage.INTERPRETED;
            meter.compiled(node, stage);
        }
        stages.put(node, stage);
        return stage;
    }

    /** Whether an operator from within a stage gets a stage of its own when it has to run alone. */
    boolean fuses(PhysicalPlan operator) {
        return query.settings().codegen() != Settings.Codegen.OFF && WholeStageCodegenExec.canEndIn(operator);
    }

    /** Compiles a prepared stage for the joins that have spilled in this run. */
    Stage forThisRun(WholeStageCodegenExec node, WorkerContext run) {
        return timed(() -> compile(node, operator -> hasSpilled(operator, run)));
    }

    private static boolean holdsSpilledJoin(PhysicalPlan node, WorkerContext run) {
        if (!(node instanceof CodegenSupport)) {
            return false;
        }
        boolean found = hasSpilled(node, run);
        for (int i = 0; !found && i < node.children().size(); i++) {
            found = holdsSpilledJoin(node.child(i), run);
        }
        return found;
    }

    private static boolean hasSpilled(Operator operator, WorkerContext run) {
        return operator instanceof BroadcastJoinExec join && join.hasSpilled(run);
    }

    private Stage timed(Supplier<Stage> compilation) {
        Phase before = meter.enter(Phase.CODE_GENERATION);
        try {
            return compilation.get();
        } finally {
            meter.enter(before);
        }
    }

    private Stage compile(WholeStageCodegenExec node, Predicate<Operator> spilled) {
        query.cancellation().check();
        Stage stage = compileOrFallBack(node, spilled);
        meter.compiled(node, stage);
        System.Logger log = System.getLogger("dev.sinter.codegen");
        if (log.isLoggable(System.Logger.Level.DEBUG)) {
            log.log(System.Logger.Level.DEBUG, "Stage " + node.id() + " has this code:\n" + stage.source(node.id()));
        }
        if (stage.fallbackReason() != null) {
            if (query.settings().codegen() == Settings.Codegen.STRICT) {
                throw new SinterException(
                        "54000",
                        "With codegen=strict, stage " + node.id() + " may not fall back, but "
                                + stage.fallbackReason());
            }
            log.log(
                    System.Logger.Level.WARNING,
                    "Stage " + node.id() + " runs on Volcano iterators: " + stage.fallbackReason());
        }
        return stage;
    }

    private Stage compileOrFallBack(WholeStageCodegenExec node, Predicate<Operator> spilled) {
        int methodLimit = query.settings().hugeMethodLimit();
        StageCost cost = new StageCost();
        GeneratedStage.Source source = GeneratedStage.Source.NONE;
        try {
            GeneratedStage generated =
                    new GeneratedStage(node.child(0), meter.isObserving(), spilled, query.cancellation());
            int largestMethod = 0;
            for (double chars : CHARS_PER_BYTE) {
                source = generated.render((int) Math.max(100, methodLimit * chars));
                cost.generated();
                CompiledClass compiled = classOf(source.text(), node.id(), cost);
                largestMethod = compiled.largestMethod();
                if (largestMethod <= methodLimit) {
                    return Stage.fused(generated, source, compiled, cost);
                }
            }
            String reason = "a generated method has " + largestMethod + " bytes, more than the huge_method_limit of "
                    + methodLimit;
            return Stage.fallback(reason, source, largestMethod, cost);
        } catch (RuntimeException | StackOverflowError | LinkageError failure) {
            // Janino wraps what is thrown while it works.
            query.cancellation().check();
            if (failure instanceof SinterException known && !known.sqlState().startsWith("XX")) {
                throw known;
            }
            cost.generated();
            String reason = (source.text().isEmpty() ? "generating" : "compiling") + " its code failed: "
                    + (failure instanceof SinterException known ? known.reason() : failure.toString());
            return Stage.fallback(reason, source, 0, cost);
        }
    }

    private CompiledClass classOf(String source, int id, StageCost cost) {
        CompiledClass cached = classes.find(source);
        try {
            return cached != null ? cached : classes.compile(source, id, query.cancellation());
        } finally {
            cost.compiled(cached != null);
        }
    }
}

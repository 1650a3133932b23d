package dev.sinter.execution;

import dev.sinter.SinterException;
import dev.sinter.codegen.Stage;
import dev.sinter.compiler.ClassCache;
import dev.sinter.context.QueryContext;
import dev.sinter.context.Settings;
import dev.sinter.execution.meter.OperatorMeter;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.metrics.QueryMetrics.Phase;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.exchange.PageList;
import dev.sinter.runtime.Morsels;
import dev.sinter.storage.ScanFilter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.volcano.RowIterator;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one query. Plans are immutable, so whatever their operators build for all workers to share is kept here. */
public final class Execution {
    private final QueryContext context;
    private final ClassCache classes;
    private final QueryMeter meter;
    private final Map<PhysicalPlan, Object> states = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<PhysicalPlan, Stage> stages;
    private final Map<Integer, IntFunction<ScanFilter>> runtimeFilters = new ConcurrentHashMap<>();
    private final Map<Long, PageList> sharedRows = new ConcurrentHashMap<>();

    private final InputSizes sizes = new InputSizes();

    private final @Nullable Execution enclosing;
    private final Set<Long> ownShared;
    private volatile boolean oneLane;

    /** State that holds memory from the budget. */
    public interface Releasable {
        void release();
    }

    /** The state of an operator that turned out to need other code than was compiled for it beforehand. */
    public interface Reshaped {}

    public Execution(QueryContext context, ClassCache classes, QueryMeter meter) {
        this.meter = meter;
        this.context = context;
        this.classes = classes;
        this.stages = Collections.synchronizedMap(new IdentityHashMap<>());
        this.enclosing = null;
        this.ownShared = Set.of();
    }

    private Execution(Execution enclosing, Set<Long> ownShared) {
        this.context = enclosing.context;
        this.classes = enclosing.classes;
        this.meter = enclosing.meter;
        this.stages = enclosing.stages;
        this.oneLane = enclosing.oneLane;
        this.enclosing = enclosing;
        this.ownShared = ownShared;
    }

    /**
     * The run of one round of a recursion, which sees no state or run-time filter of another round.
     *
     * @param previous the last round's rows, which are shared under the recursion's id
     * @param varying the shared subplans that this round computes for itself
     */
    public Execution round(long id, PageList previous, Set<Long> varying) {
        Execution round = new Execution(this, varying);
        round.sharedRows.put(id, previous);
        return round;
    }

    /** Frees the shared rows that this run holds. */
    public void releaseShared() {
        for (PageList rows : sharedRows.values()) {
            rows.release();
        }
    }

    public QueryContext context() {
        return context;
    }

    /** The context for an operator that holds memory or spills, so that it shows in its metrics. */
    public QueryContext context(PhysicalPlan operator) {
        return meter.contextOf(operator, context);
    }

    public OperatorMeter meter(PhysicalPlan operator) {
        return meter.of(operator);
    }

    /** One worker's rows of a prepared operator, which are counted if the query is observed. */
    public RowIterator rows(PhysicalPlan operator) {
        RowIterator rows = operator.rows(this);
        return operator.keepsRows() ? rows : meter.of(operator).countingRows(rows);
    }

    /** As {@link #rows}, in batches. */
    public BatchIterator batches(PhysicalPlan operator) {
        OperatorMeter own = meter.of(operator);
        BatchIterator batches = own.timing(operator.batches(this));
        return operator.keepsRows() ? batches : own.counting(batches);
    }

    /** From now on one worker takes all the morsels of each operator, in order. */
    void useOneLane() {
        oneLane = true;
    }

    /** How many workers may take morsels side by side. */
    int lanes() {
        return oneLane ? 1 : context.workers().threads();
    }

    /** Compiles all stages of a plan side by side, and decides which fall back. */
    public void compile(PhysicalPlan plan) {
        compile(WholeStageCodegenExec.allIn(List.of(plan)));
    }

    /** Compiles the stages that read large scans. The others wait until {@link #settle} knows their input. */
    void compileLarge(PhysicalPlan plan) {
        compile(sizes.largeStages(plan));
    }

    private void compile(List<WholeStageCodegenExec> nodes) {
        Phase before = meter.enter(Phase.CODE_GENERATION);
        try {
            context.workers()
                    .forEach(nodes.size(), index -> stages.put(nodes.get(index), compileStage(nodes.get(index))));
        } finally {
            meter.enter(before);
        }
    }

    /** Compiles a prepared stage that has no code yet, unless its input is too small to repay that. */
    public void settle(WholeStageCodegenExec node) {
        Stage earlier = stages.get(node);
        // Each round of a recursion prepares the same stages again, perhaps with more rows.
        if (earlier == null || earlier == Stage.INTERPRETED) {
            if (!sizes.isSmall(node)) {
                stages.put(node, compileLate(node));
            } else if (earlier == null) {
                stages.put(node, Stage.INTERPRETED);
                meter.compiled(node, Stage.INTERPRETED);
            }
        }
    }

    /** Compiles a stage for this run alone, once its operators are prepared. */
    public void compilePrepared(WholeStageCodegenExec node) {
        states.put(node, compileLate(node));
    }

    /** A prepared operator from within a stage, as a stage of its own. */
    public PhysicalPlan fuse(PhysicalPlan prepared) {
        if (context.settings().codegen() == Settings.Codegen.OFF || !WholeStageCodegenExec.canEndIn(prepared)) {
            return prepared;
        }
        WholeStageCodegenExec stage = new WholeStageCodegenExec(0, prepared);
        compilePrepared(stage);
        return stage;
    }

    public boolean isReshaped(PhysicalPlan node) {
        return states.get(node) instanceof Reshaped;
    }

    private Stage compileLate(WholeStageCodegenExec node) {
        Phase before = meter.enter(Phase.CODE_GENERATION);
        try {
            return compileStage(node);
        } finally {
            meter.enter(before);
        }
    }

    private Stage compileStage(WholeStageCodegenExec node) {
        context.cancellation().check();
        Stage stage = node.compile(
                meter.isObserving(),
                classes,
                context.settings().hugeMethodLimit(),
                this::isReshaped,
                context.cancellation());
        meter.compiled(node, stage);
        System.Logger log = System.getLogger("dev.sinter.codegen");
        if (log.isLoggable(System.Logger.Level.DEBUG)) {
            log.log(System.Logger.Level.DEBUG, "Stage " + node.id() + " has this code:\n" + stage.source(node.id()));
        }
        if (stage.fallbackReason() != null) {
            if (context.settings().codegen() == Settings.Codegen.STRICT) {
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

    public Stage stage(WholeStageCodegenExec node) {
        return states.get(node) instanceof Stage own ? own : Objects.requireNonNull(stages.get(node));
    }

    /** Runs an operator to its end into one sink for each worker, and then frees what it had built. */
    public void run(PhysicalPlan plan, Supplier<? extends BatchSink> sinks) {
        run(plan, plan.prepare(this), sinks);
    }

    /** As {@link #run(PhysicalPlan, Supplier)}, for an operator that has been prepared. */
    public void run(PhysicalPlan plan, Morsels morsels, Supplier<? extends BatchSink> sinks) {
        sizes.measured(plan, new Scheduler(plan, this, sinks).run(morsels));
        release(plan);
    }

    /** Frees what an operator and those below it have built. */
    public void release(PhysicalPlan plan) {
        plan.forEach(node -> {
            if (states.remove(node) instanceof Releasable state) {
                state.release();
            }
        });
    }

    /** Keeps what an operator has prepared. */
    public <S> S keep(PhysicalPlan owner, S state) {
        states.put(owner, state);
        return state;
    }

    public <S> S state(PhysicalPlan owner, Class<S> type) {
        return type.cast(Objects.requireNonNull(states.get(owner), "not prepared"));
    }

    /** Offers a run-time filter to the scans that expect it, each of which applies it to a column of its own. */
    public void publishFilter(int id, IntFunction<ScanFilter> forOrdinal) {
        runtimeFilters.put(id, forOrdinal);
    }

    /** A run-time filter, or null if its source found it not worth making. */
    public @Nullable ScanFilter filter(int id, int ordinal) {
        IntFunction<ScanFilter> forOrdinal = runtimeFilters.get(id);
        return forOrdinal == null ? null : forOrdinal.apply(ordinal);
    }

    /** The rows of a shared subplan, which are computed by the first to ask. */
    public PageList shared(long id, Supplier<PageList> compute) {
        PageList rows = sharedRows.get(id);
        if (rows == null && enclosing != null && !ownShared.contains(id)) {
            return enclosing.shared(id, compute);
        }
        if (rows == null) {
            rows = compute.get();
            sharedRows.put(id, rows);
        }
        return rows;
    }
}

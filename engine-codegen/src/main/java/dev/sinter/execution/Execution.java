package dev.sinter.execution;

import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Operator;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.exchange.PageList;
import dev.sinter.runtime.meter.OperatorMeter;
import dev.sinter.table.OrderedWrite;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one query, or one round of a recursion in it: the driver's side of what operators ask for. */
final class Execution implements PrepareContext {
    private final QueryContext query;
    private final QueryMeter meter;
    private final StageCompiler compiler;
    private final SharedRows shared;
    private final OperatorStates states = new OperatorStates();
    private final InputSizes sizes = new InputSizes();
    private final Map<Integer, IntFunction<ScanFilter>> runtimeFilters = new ConcurrentHashMap<>();
    private volatile boolean oneLane;

    Execution(QueryContext query, StageCompiler compiler, QueryMeter meter) {
        this(query, compiler, meter, new SharedRows());
    }

    private Execution(QueryContext query, StageCompiler compiler, QueryMeter meter, SharedRows shared) {
        this.query = query;
        this.compiler = compiler;
        this.meter = meter;
        this.shared = shared;
    }

    /** From now on one worker takes all the morsels of each operator, in order. */
    void useOneLane() {
        oneLane = true;
    }

    /** How many workers may take morsels side by side. */
    int lanes() {
        return oneLane ? 1 : query.workers().threads();
    }

    /** Frees what an operator and those below it have built. */
    void release(PhysicalPlan plan) {
        plan.forEach(states::release);
    }

    @Override
    public QueryContext query() {
        return query;
    }

    @Override
    public QueryContext query(Operator operator) {
        return meter.contextOf(operator, query);
    }

    @Override
    public OperatorMeter meter(Operator operator) {
        return meter.of(operator);
    }

    @Override
    public <S, T extends S> T keep(Stateful<S> operator, T state) {
        states.put(operator, state);
        return state;
    }

    @Override
    public <S> S state(Stateful<S> operator) {
        return states.get(operator);
    }

    @Override
    public void run(PhysicalPlan input, Morsels morsels, Supplier<? extends BatchSink> sinks) {
        sizes.measured(input, new Scheduler(input, this, sinks).run(morsels));
        release(input);
    }

    @Override
    public void write(PhysicalPlan input, OrderedWrite write, OperatorMeter writing) {
        Morsels morsels = input.prepare(this);
        sizes.measured(input, new WriteScheduler(input, this, write, writing).run(morsels));
        release(input);
    }

    @Override
    public BatchIterator stream(PhysicalPlan input, Morsels morsels) {
        OrderedStream stream = new OrderedStream(input, morsels, this);
        return new BatchIterator() {
            @Override
            public void open(int morsel) {}

            @Override
            public @Nullable ColumnarBatch next() {
                return stream.next();
            }

            @Override
            public void close() {
                stream.close();
            }
        };
    }

    @Override
    public void publishFilter(int id, IntFunction<ScanFilter> forOrdinal) {
        runtimeFilters.put(id, forOrdinal);
    }

    @Override
    public @Nullable ScanFilter filter(int id, int ordinal) {
        IntFunction<ScanFilter> forOrdinal = runtimeFilters.get(id);
        return forOrdinal == null ? null : forOrdinal.apply(ordinal);
    }

    @Override
    public WholeStageCodegenExec.Runner runnerFor(WholeStageCodegenExec prepared, Morsels morsels) {
        return compiler.forPrepared(prepared, morsels, sizes, this);
    }

    @Override
    public PhysicalPlan fuse(PhysicalPlan prepared) {
        if (!compiler.fuses(prepared)) {
            return prepared;
        }
        WholeStageCodegenExec stage = new WholeStageCodegenExec(0, prepared);
        keep(stage, stage.runningAs(compiler.forThisRun(stage, this)));
        return stage;
    }

    @Override
    public PageList shared(long id, Supplier<PageList> compute) {
        return shared.get(id, compute);
    }

    @Override
    public PageList runRound(PhysicalPlan recursion, PhysicalPlan step, long id, PageList previous, Set<Long> varying) {
        Execution round = new Execution(query, compiler, meter, shared.forRound(id, previous, varying));
        round.oneLane = oneLane;
        PageList rows = round.collect(recursion, step, step.prepare(round), false);
        round.shared.release();
        return rows;
    }
}

package dev.sinter.physical.join;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.plan.JoinType;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Releasable;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.join.BuildRows;
import dev.sinter.runtime.join.BuildSide;
import dev.sinter.runtime.join.JoinPasses;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.join.JoinTable;
import dev.sinter.runtime.join.MatchReplay;
import dev.sinter.runtime.join.SpilledJoin;
import dev.sinter.runtime.meter.OperatorMeter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A join against one table that all workers share. Build rows that are output by whether they have matched come in
 * morsels of their own, after all of the streamed side's. If the table does not fit, this becomes a {@link SpilledJoin}.
 */
public final class BroadcastJoinExec extends JoinExec implements Stateful<BroadcastJoinExec.State> {
    private static final int TAIL_BLOCKS_PER_MORSEL = 16;

    sealed interface State {}

    private record Prepared(JoinTable table, int streamedMorsels) implements State {}

    /** {@code drained} is the morsel of the rows that the streamed side held back to its end, or -1. */
    private record Spilled(SpilledJoin join, int streamedMorsels, int drained) implements State, Releasable {
        @Override
        public void release() {
            join.release();
        }
    }

    public BroadcastJoinExec(JoinSpec spec, PhysicalPlan streamed, BroadcastExchangeExec build) {
        super(spec, streamed, build);
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        BuildRows rows = ((BroadcastExchangeExec) build()).collect(this, driver);
        OperatorMeter meter = driver.meter(this);
        long start = meter.start();
        JoinTable table = rows.finish(false, inputs().rangePositions());
        if (table == null) {
            meter.stop(start);
            return joinOnDisk(rows, driver);
        }
        publishFilters(driver, table.rowCount(), table::filterOn);
        meter.stop(start);
        Morsels morsels = streamed().prepare(driver);
        driver.keep(this, new Prepared(table, morsels.count()));
        if (!spec().hasTail()) {
            return morsels;
        }
        table.enableMarks();
        return morsels.then(table.pageCount());
    }

    private Morsels joinOnDisk(BuildRows rows, PrepareContext driver) {
        JoinPasses.LOG.log(System.Logger.Level.DEBUG, "A broadcast join spills, and is joined on disk");
        Morsels morsels = streamed().prepare(driver);
        SpilledJoin join = new SpilledJoin(inputs(), rows, driver.query(this));
        int count = morsels.count() + (morsels.drains() ? 1 : 0);
        driver.keep(this, new Spilled(join, count, morsels.drains() ? morsels.count() : -1));
        driver.run(driver.fuse(streamed()), morsels, join::newSink);
        long start = driver.meter(this).start();
        join.findMatches();
        driver.meter(this).stop(start);
        return Morsels.of(count + (join.tailBlocks() + TAIL_BLOCKS_PER_MORSEL - 1) / TAIL_BLOCKS_PER_MORSEL);
    }

    /** Whether this prepared join reads its streamed rows from disk, and so needs other code than was planned. */
    public boolean hasSpilled(WorkerContext worker) {
        return worker.state(this) instanceof Spilled;
    }

    @Override
    boolean readsBatches(CodegenContext context) {
        return context.hasSpilled(this);
    }

    @Override
    boolean readsBatches(WorkerContext worker) {
        return hasSpilled(worker);
    }

    @Override
    int packedKeyPosition() {
        return ((BroadcastExchangeExec) build()).packedKeyPosition();
    }

    private BuildSide replaying(Spilled spilled, WorkerContext worker) {
        MatchReplay replay = new MatchReplay(spilled.join(), worker.query(this));
        return new BuildSide(spec()) {
            @Override
            public int start(int morsel) {
                long first = (long) (morsel - spilled.streamedMorsels()) * TAIL_BLOCKS_PER_MORSEL;
                use(replay, spilled.join().tail(Math.max(0, first), first + TAIL_BLOCKS_PER_MORSEL));
                if (morsel == spilled.drained()) {
                    return Morsels.DRAIN;
                }
                return Math.min(morsel, spilled.streamedMorsels());
            }

            @Override
            public void close() {
                replay.close();
            }
        };
    }

    @Override
    BuildSide newBuildSide(WorkerContext worker) {
        if (worker.state(this) instanceof Spilled spilled) {
            return replaying(spilled, worker);
        }
        Prepared prepared = (Prepared) worker.state(this);
        int streamedMorsels = prepared.streamedMorsels();
        BuildSide side = new BuildSide(spec()) {
            @Override
            public int start(int morsel) {
                int page = morsel - streamedMorsels;
                setTail(page, page < 0 ? page : page + 1);
                return page < 0 ? morsel : -1;
            }
        };
        side.use(prepared.table());
        return side;
    }

    @Override
    public Partitioning outputPartitioning() {
        Partitioning below =
                spec().hasTail() ? Partitioning.Plain.ANY : streamed().outputPartitioning();
        if (spec().type() != JoinType.INNER || !(below instanceof Partitioning.Hashed hashed)) {
            return below;
        }
        List<Set<Attribute>> keys = new ArrayList<>();
        for (Set<Attribute> known : hashed.keys()) {
            Set<Attribute> equal = new HashSet<>(known);
            for (JoinSpec.Key key : spec().keys()) {
                if (known.contains(key.streamed())) {
                    equal.add(key.build());
                }
            }
            keys.add(equal);
        }
        return new Partitioning.Hashed(keys, hashed.partitions());
    }

    @Override
    public PhysicalPlan clusteredBy(List<Attribute> keys) {
        return spec().hasTail() ? this : withChildren(List.of(streamed().clusteredBy(keys), build()));
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new BroadcastJoinExec(spec(), children.get(0), (BroadcastExchangeExec) children.get(1));
    }

    @Override
    public String describe() {
        String keyless = spec().ranges() == null ? "BroadcastNestedLoopJoin" : "BroadcastRangeJoin";
        return describeAs(hasKeys() ? "BroadcastHashJoin" : keyless);
    }
}

package dev.sinter.physical.join;

import dev.sinter.execution.Execution;
import dev.sinter.execution.meter.OperatorMeter;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.plan.JoinType;
import dev.sinter.runtime.Morsels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A join against one table that all workers share. Build rows that are output by whether they have matched come in
 * morsels of their own, after all of the streamed side's. If the table does not fit, this becomes a {@link SpilledJoin}.
 */
public final class BroadcastJoinExec extends JoinExec {
    private static final int TAIL_BLOCKS_PER_MORSEL = 16;

    private record Prepared(JoinTable table, int streamedMorsels) {}

    /** {@code drained} is the morsel of the rows that the streamed side held back to its end, or -1. */
    private record Spilled(SpilledJoin join, int streamedMorsels, int drained)
            implements Execution.Releasable, Execution.Reshaped {
        @Override
        public void release() {
            join.release();
        }
    }

    public BroadcastJoinExec(JoinSpec spec, PhysicalPlan streamed, BroadcastExchangeExec build) {
        super(spec, streamed, build);
    }

    @Override
    public Morsels prepare(Execution execution) {
        BuildRows rows = ((BroadcastExchangeExec) build()).collect(this, execution);
        OperatorMeter meter = execution.meter(this);
        long start = meter.start();
        JoinTable table = rows.finish(false);
        if (table == null) {
            meter.stop(start);
            return joinOnDisk(rows, execution);
        }
        publishFilters(execution, table.rowCount(), table::filterOn);
        meter.stop(start);
        Morsels morsels = streamed().prepare(execution);
        execution.keep(this, new Prepared(table, morsels.count()));
        if (!spec().hasTail()) {
            return morsels;
        }
        table.enableMarks();
        return morsels.then(table.pageCount());
    }

    private Morsels joinOnDisk(BuildRows rows, Execution execution) {
        JoinPasses.LOG.log(System.Logger.Level.DEBUG, "A broadcast join spills, and is joined on disk");
        Morsels morsels = streamed().prepare(execution);
        SpilledJoin join = new SpilledJoin(this, rows, execution.context(this));
        int count = morsels.count() + (morsels.drains() ? 1 : 0);
        execution.keep(this, new Spilled(join, count, morsels.drains() ? morsels.count() : -1));
        execution.run(execution.fuse(streamed()), morsels, join::newSink);
        long start = execution.meter(this).start();
        join.findMatches();
        execution.meter(this).stop(start);
        return Morsels.of(count + (join.tailBlocks() + TAIL_BLOCKS_PER_MORSEL - 1) / TAIL_BLOCKS_PER_MORSEL);
    }

    @Override
    boolean readsBatches(Predicate<PhysicalPlan> reshaped) {
        return reshaped.test(this);
    }

    @Override
    int wordPosition() {
        return ((BroadcastExchangeExec) build()).wordPosition();
    }

    private BuildSide replaying(Spilled spilled, Execution execution) {
        MatchReplay replay = new MatchReplay(spilled.join(), execution.context(this));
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
    BuildSide newBuildSide(Execution execution) {
        if (execution.isReshaped(this)) {
            return replaying(execution.state(this, Spilled.class), execution);
        }
        int streamedMorsels = execution.state(this, Prepared.class).streamedMorsels();
        BuildSide side = new BuildSide(spec()) {
            @Override
            public int start(int morsel) {
                int page = morsel - streamedMorsels;
                setTail(page, page < 0 ? page : page + 1);
                return page < 0 ? morsel : -1;
            }
        };
        side.use(execution.state(this, Prepared.class).table());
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
        return describeAs(spec().keys().isEmpty() ? "BroadcastNestedLoopJoin" : "BroadcastHashJoin");
    }
}

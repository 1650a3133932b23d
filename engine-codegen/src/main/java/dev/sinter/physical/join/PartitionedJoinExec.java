package dev.sinter.physical.join;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.sort.SortExec;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Releasable;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.join.BuildSide;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.join.KeyColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins each morsel of one side to the same morsel of the other. Both are hashed alike, or are a single morsel. */
abstract class PartitionedJoinExec extends JoinExec implements Stateful<PartitionedJoinExec.Prepared> {
    /** {@code filters} is the memory of the run-time filters. */
    record Prepared(int morsels, MemoryBudget.Reservation filters) implements Releasable {
        @Override
        public void release() {
            filters.release();
        }
    }

    /** The build side's integer column by which a table finds its rows. */
    final Attribute packedKey;

    PartitionedJoinExec(JoinSpec spec, Attribute packedKey, PhysicalPlan streamed, PhysicalPlan build) {
        super(spec, streamed, build);
        this.packedKey = packedKey;
    }

    @Override
    public final Morsels prepare(PrepareContext driver) {
        int count = build().prepare(driver).count();
        QueryContext context = driver.query(this);
        MemoryBudget.Reservation memory = context.memory().reservation("the run-time filters of a join");
        driver.keep(this, new Prepared(count, memory));
        ExchangeExec exchange = buildExchange();
        if (exchange != null && !exchange.hasSpilled(driver)) {
            publishFilters(
                    driver,
                    exchange.rowCount(driver),
                    position -> new KeyColumn(exchange.column(position, driver), memory, context.workers())
                            .filter(context));
        }
        Morsels morsels = streamed().prepare(driver);
        if (morsels.count() != count) {
            throw SinterException.internal(
                    "the sides of a join have " + morsels.count() + " and " + count + " partitions");
        }
        return morsels;
    }

    /** The exchange that holds all rows and columns of the build side before the first is joined, if there is one. */
    private @Nullable ExchangeExec buildExchange() {
        PhysicalPlan node = build();
        while (node instanceof WholeStageCodegenExec || node instanceof SortExec) {
            node = node.child(0);
        }
        return node instanceof ExchangeExec exchange && exchange.outputPartitioning() instanceof Partitioning.Hashed
                ? exchange
                : null;
    }

    /** Whether both sides are sorted by their keys, so that a cursor can take the place of an index. */
    boolean merges() {
        return false;
    }

    @Override
    int packedKeyPosition() {
        return build().output().indexOf(packedKey);
    }

    @Override
    final BuildSide newBuildSide(WorkerContext worker) {
        return partitionTables(1, worker.state(this).morsels(), merges(), worker);
    }

    /** The keys of either side, but for one that is padded: its NULLs are in every partition. */
    @Override
    public final Partitioning outputPartitioning() {
        Partitioning below = streamed().outputPartitioning();
        if (!(below instanceof Partitioning.Hashed first
                && build().outputPartitioning() instanceof Partitioning.Hashed second)) {
            return below == Partitioning.Plain.SINGLE ? below : Partitioning.Plain.ANY;
        }
        List<Set<Attribute>> keys = new ArrayList<>();
        for (int i = 0; i < first.keys().size(); i++) {
            Set<Attribute> equal = new HashSet<>();
            if (!spec().keepsUnmatchedBuild()) {
                equal.addAll(first.keys().get(i));
            }
            if (!spec().keepsUnmatchedStreamed()) {
                equal.addAll(second.keys().get(i));
            }
            keys.add(equal);
        }
        return new Partitioning.Hashed(keys, first.partitions()).within(output());
    }
}

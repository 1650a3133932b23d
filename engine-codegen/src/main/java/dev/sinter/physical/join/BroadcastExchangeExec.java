package dev.sinter.physical.join;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.join.BuildRows;
import dev.sinter.vector.BatchIterator;
import java.util.List;

/** Collects a join's build side into one table that all workers share. */
public final class BroadcastExchangeExec extends PhysicalPlan implements Stateful<BuildRows> {
    private final Attribute packedKey;

    /** {@code packedKey} is the integer column by which the table finds its rows. */
    public BroadcastExchangeExec(Attribute packedKey, PhysicalPlan child) {
        super(child);
        this.packedKey = packedKey;
    }

    int packedKeyPosition() {
        return output().indexOf(packedKey);
    }

    /** The table's memory and time are put down to its join, as those of other joins are. */
    BuildRows collect(JoinExec join, PrepareContext driver) {
        BuildRows rows = driver.keep(this, new BuildRows(output(), packedKeyPosition(), driver.query(join)));
        driver.run(child(0), () -> driver.meter(join).timingSink(rows.newSink()));
        return rows;
    }

    @Override
    public BatchIterator batches(WorkerContext worker) {
        throw SinterException.internal("only a join reads a broadcast");
    }

    @Override
    public PhysicalPlan withRuntimeFilter(Attribute column, RuntimeFilter filter) {
        return filterChild(column, filter);
    }

    @Override
    public boolean isUniqueBy(List<Attribute> keys) {
        return child(0).isUniqueBy(keys);
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new BroadcastExchangeExec(packedKey, children.get(0));
    }

    @Override
    public String describe() {
        return "BroadcastExchange by " + packedKey;
    }
}

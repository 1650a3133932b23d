package dev.sinter.physical.join;

import dev.sinter.expression.Attribute;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.PrepareContext;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.runtime.Morsels;
import dev.sinter.runtime.Stateful;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.runtime.join.BuildSide;
import dev.sinter.runtime.join.JoinSpec;
import java.util.List;

/** An inner join without keys that has a morsel for each pair of morsels of two exchanges, which can be read again. */
public final class CartesianProductExec extends JoinExec implements Stateful<Morsels> {
    private final Attribute packedKey;

    /** {@code packedKey} is a column of the build side that is the same in all rows. */
    public CartesianProductExec(JoinSpec spec, Attribute packedKey, ExchangeExec streamed, ExchangeExec build) {
        super(spec, streamed, build);
        this.packedKey = packedKey;
    }

    @Override
    public Morsels prepare(PrepareContext driver) {
        int buildMorsels = driver.keep(this, build().prepare(driver)).count();
        return Morsels.of(streamed().prepare(driver).count() * buildMorsels);
    }

    @Override
    int packedKeyPosition() {
        return build().output().indexOf(packedKey);
    }

    @Override
    BuildSide newBuildSide(WorkerContext worker) {
        int buildMorsels = worker.state(this).count();
        return partitionTables(buildMorsels, buildMorsels, false, worker);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new CartesianProductExec(
                spec(), packedKey, (ExchangeExec) children.get(0), (ExchangeExec) children.get(1));
    }

    @Override
    public String describe() {
        return describeAs("CartesianProduct");
    }
}

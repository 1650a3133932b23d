package dev.sinter.physical.join;

import dev.sinter.expression.Attribute;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.join.JoinSpec;
import java.util.List;

/** A join that indexes one partition of its build side at a time. */
public final class ShuffledHashJoinExec extends PartitionedJoinExec {
    public ShuffledHashJoinExec(JoinSpec spec, Attribute packedKey, PhysicalPlan streamed, PhysicalPlan build) {
        super(spec, packedKey, streamed, build);
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new ShuffledHashJoinExec(spec(), packedKey, children.get(0), children.get(1));
    }

    @Override
    public String describe() {
        return describeAs("ShuffledHashJoin");
    }
}

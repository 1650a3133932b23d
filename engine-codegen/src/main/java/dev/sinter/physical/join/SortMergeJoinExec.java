package dev.sinter.physical.join;

import dev.sinter.expression.Attribute;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.join.JoinSpec;
import java.util.List;

/** A join of partitions that are both sorted by their packed key, which for one integer key is that key. */
public final class SortMergeJoinExec extends PartitionedJoinExec {
    public SortMergeJoinExec(JoinSpec spec, Attribute packedKey, PhysicalPlan streamed, PhysicalPlan build) {
        super(spec, packedKey, streamed, build);
    }

    @Override
    boolean merges() {
        return true;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new SortMergeJoinExec(spec(), packedKey, children.get(0), children.get(1));
    }

    @Override
    public String describe() {
        return describeAs("SortMergeJoin");
    }
}

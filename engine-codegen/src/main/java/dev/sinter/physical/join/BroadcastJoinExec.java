package dev.sinter.physical.join;

import dev.sinter.execution.Execution;
import dev.sinter.expression.Attribute;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.plan.JoinType;
import dev.sinter.runtime.Morsels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A join against one table that all workers share. Build rows that are output by whether they have matched come in
 * morsels of their own, after all of the streamed side's.
 */
public final class BroadcastJoinExec extends JoinExec {
    private record Prepared(JoinTable table, int streamedMorsels) {}

    public BroadcastJoinExec(JoinSpec spec, PhysicalPlan streamed, BroadcastExchangeExec build) {
        super(spec, streamed, build);
    }

    @Override
    public Morsels prepare(Execution execution) {
        JoinTable table = ((BroadcastExchangeExec) build()).build(execution);
        publishFilters(execution, table.rowCount(), table::filterOn);
        Morsels morsels = streamed().prepare(execution);
        execution.keep(this, new Prepared(table, morsels.count()));
        if (!spec().hasTail()) {
            return morsels;
        }
        table.enableMarks();
        return morsels.then(table.pageCount());
    }

    JoinTable table(Execution execution) {
        return execution.state(this, Prepared.class).table();
    }

    @Override
    BuildSide newBuildSide(Execution execution) {
        int streamedMorsels = execution.state(this, Prepared.class).streamedMorsels();
        BuildSide side = new BuildSide(spec()) {
            @Override
            public int start(int morsel) {
                int page = morsel - streamedMorsels;
                setTail(page, page < 0 ? page : page + 1);
                return page < 0 ? morsel : -1;
            }
        };
        side.use(table(execution));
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

package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** The query of a CTE that is defined with MAX RECURSION LEVEL. */
public final class RecursionLevel extends UnresolvedPlan {
    private final int levels;

    public RecursionLevel(int levels, LogicalPlan query) {
        super(List.of(query));
        this.levels = levels;
    }

    public int levels() {
        return levels;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new RecursionLevel(levels, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return List.of(levels);
    }

    @Override
    public String describe() {
        return "'RecursionLevel " + levels;
    }
}

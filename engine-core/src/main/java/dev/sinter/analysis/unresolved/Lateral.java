package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** The right side of a join that may read the left side. */
public final class Lateral extends UnresolvedPlan {
    public Lateral(LogicalPlan child) {
        super(List.of(child));
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Lateral(newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return List.of();
    }

    @Override
    public String describe() {
        return "'Lateral";
    }
}

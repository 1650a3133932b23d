package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** A table, view or CTE by its name, which may have several parts. */
public final class UnresolvedRelation extends UnresolvedPlan {
    private final List<String> name;

    public UnresolvedRelation(List<String> name) {
        super(List.of());
        this.name = List.copyOf(name);
    }

    public List<String> name() {
        return name;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return this;
    }

    @Override
    protected List<?> properties() {
        return name;
    }

    @Override
    public String describe() {
        return "'UnresolvedRelation " + name;
    }
}

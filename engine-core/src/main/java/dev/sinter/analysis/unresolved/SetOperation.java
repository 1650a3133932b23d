package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** UNION, INTERSECT or EXCEPT of two or more inputs, from left to right. A chain of one operator is one node. */
public final class SetOperation extends UnresolvedPlan {
    /** The operators. */
    public enum Kind {
        UNION,
        INTERSECT,
        EXCEPT
    }

    private final Kind kind;
    private final boolean all;

    public SetOperation(Kind kind, boolean all, List<? extends LogicalPlan> inputs) {
        super(inputs);
        this.kind = kind;
        this.all = all;
    }

    public Kind kind() {
        return kind;
    }

    public boolean all() {
        return all;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new SetOperation(kind, all, newChildren);
    }

    @Override
    protected List<?> properties() {
        return List.of(kind.name(), all);
    }

    @Override
    public String describe() {
        return "'" + kind + (all ? " ALL" : " DISTINCT");
    }
}

package dev.sinter.plan;

import java.util.List;

/**
 * A subplan that is computed once and read in several places. Nodes with the same id have children that are equal but
 * for their attributes' ids, so no rule may change what lies below one, or move anything through it.
 */
public final class Shared extends UnaryNode {
    private final long id;

    public Shared(long id, LogicalPlan child) {
        super(child);
        this.id = id;
    }

    public long id() {
        return id;
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Shared(id, newChild);
    }

    @Override
    protected List<?> properties() {
        return List.of(id);
    }

    @Override
    public String describe() {
        return "Shared " + id;
    }
}

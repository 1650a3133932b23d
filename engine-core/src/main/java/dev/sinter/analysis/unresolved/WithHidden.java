package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** An analyzed plan, some of whose columns the next operator may read though {@code *} and its result leave them out. */
public final class WithHidden extends UnresolvedPlan {
    private final List<Attribute> hidden;

    public WithHidden(List<Attribute> hidden, LogicalPlan analyzed) {
        super(List.of(analyzed));
        this.hidden = hidden;
    }

    public List<Attribute> hidden() {
        return hidden;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new WithHidden(hidden, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return hidden;
    }

    @Override
    public String describe() {
        return "'WithHidden " + hidden;
    }
}

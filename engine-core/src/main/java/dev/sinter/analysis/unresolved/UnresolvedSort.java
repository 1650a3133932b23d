package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/**
 * ORDER BY. Directly above a {@link Select} it also sees that one's input and aggregates. An int literal is a position
 * in the select list, and a lone column named {@code all} that does not exist means ORDER BY ALL.
 */
public final class UnresolvedSort extends UnresolvedPlan {
    private final List<SortOrder> order;

    public UnresolvedSort(List<SortOrder> order, LogicalPlan child) {
        super(List.of(child));
        this.order = List.copyOf(order);
    }

    public List<SortOrder> order() {
        return order;
    }

    @Override
    public List<Expression> expressions() {
        return SortOrder.keysOf(order);
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new UnresolvedSort(order, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return order;
    }

    @Override
    public String describe() {
        return "'Sort " + order;
    }
}

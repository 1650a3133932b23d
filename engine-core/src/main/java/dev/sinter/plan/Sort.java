package dev.sinter.plan;

import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.rule.NodeKinds;
import java.util.List;
import java.util.function.UnaryOperator;

/** Orders all rows. Filters, projections and limits above it keep that order. */
public final class Sort extends UnaryNode {
    private final List<SortOrder> order;

    public Sort(List<SortOrder> order, LogicalPlan child) {
        super(child);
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
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Sort(order, newChild);
    }

    @Override
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        return new Sort(SortOrder.mapKeys(order, function), child());
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.SORT;
    }

    @Override
    protected List<?> properties() {
        return order;
    }

    @Override
    public String describe() {
        return "Sort " + order;
    }
}

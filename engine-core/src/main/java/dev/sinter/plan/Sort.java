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

    /** Whether a plan's rows come in the order that a sort has given them, perhaps before they were stored. */
    public static boolean shows(LogicalPlan plan) {
        LogicalPlan node = plan;
        while (node instanceof Project
                || node instanceof Filter
                || node instanceof Limit
                || node instanceof Generate
                || node instanceof Shared
                || node instanceof Hinted) {
            node = node.child(0);
        }
        return node instanceof Sort
                || (node instanceof Scan scan && scan.source().holdsSortedResult());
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

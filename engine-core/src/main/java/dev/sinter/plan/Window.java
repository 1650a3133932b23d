package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Adds to each row the values of window functions that share their PARTITION BY and ORDER BY. */
public final class Window extends UnaryNode {
    /** A partition is held in arrays, which are never longer than this. */
    private static final long MOST_PARTITION_ROWS = Integer.MAX_VALUE - 8;

    private final List<NamedExpression> calls;
    private final List<Expression> partitionKeys;
    private final List<SortOrder> order;

    /** Each of {@code calls} is an alias of one {@link WindowCall}. */
    public Window(
            List<? extends NamedExpression> calls,
            List<Expression> partitionKeys,
            List<SortOrder> order,
            LogicalPlan child) {
        super(child);
        this.calls = List.copyOf(calls);
        this.partitionKeys = List.copyOf(partitionKeys);
        this.order = List.copyOf(order);
    }

    public List<NamedExpression> calls() {
        return calls;
    }

    public List<Expression> partitionKeys() {
        return partitionKeys;
    }

    public List<SortOrder> order() {
        return order;
    }

    @Override
    public List<Expression> expressions() {
        return concat(concat(calls, partitionKeys), SortOrder.keysOf(order));
    }

    @Override
    protected List<Attribute> computeOutput() {
        return concat(child().output(), NamedExpression.attributesOf(calls));
    }

    @Override
    protected Facts computeFacts() {
        Map<Attribute, Domain> ranks = new HashMap<>();
        for (NamedExpression call : calls) {
            if (call.unaliased() instanceof WindowCall over
                    && over.function() instanceof WindowFunction function
                    && function.isRank()) {
                ranks.put(
                        call.toAttribute(),
                        new Domain(1, Math.max(1, Math.min(maxRows(), MOST_PARTITION_ROWS)), false));
            }
        }
        return child().facts().and(new Facts(ranks));
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Window(calls, partitionKeys, order, newChild);
    }

    @Override
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        return new Window(
                NamedExpression.mapColumns(calls, function),
                map(partitionKeys, function),
                SortOrder.mapKeys(order, function),
                child());
    }

    @Override
    protected List<?> properties() {
        return List.of(calls, partitionKeys, order);
    }

    @Override
    public String describe() {
        return "Window " + calls + ", " + partitionKeys + ", " + order;
    }
}

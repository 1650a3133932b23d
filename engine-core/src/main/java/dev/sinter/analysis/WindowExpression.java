package dev.sinter.analysis;

import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowCall;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Window;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A resolved call with its whole window, until {@link WindowExtraction} moves it into an operator. */
final class WindowExpression extends Expression {
    /** What the calls of one {@link Window} operator share. */
    record Keys(List<Expression> partition, List<SortOrder> order) {}

    private final Keys keys;

    WindowExpression(Expression call, Keys keys) {
        super(LogicalPlan.concat(List.of(call), LogicalPlan.concat(keys.partition(), SortOrder.keysOf(keys.order()))));
        this.keys = keys;
    }

    /** The {@link WindowCall}. */
    Expression call() {
        return child(0);
    }

    Keys keys() {
        return keys;
    }

    @Override
    public DataType type() {
        return call().type();
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(keys);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        int firstOrderKey = 1 + keys.partition().size();
        List<SortOrder> order = new ArrayList<>();
        for (SortOrder key : keys.order()) {
            order.add(key.withKey(newChildren.get(firstOrderKey + order.size())));
        }
        return new WindowExpression(newChildren.get(0), new Keys(newChildren.subList(1, firstOrderKey), order));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(call());
    }
}

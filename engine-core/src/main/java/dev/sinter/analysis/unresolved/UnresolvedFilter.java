package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** WHERE, or a DataFrame's filter. */
public final class UnresolvedFilter extends UnresolvedPlan {
    private final Expression condition;

    public UnresolvedFilter(Expression condition, LogicalPlan child) {
        super(List.of(child));
        this.condition = condition;
    }

    public Expression condition() {
        return condition;
    }

    @Override
    public List<Expression> expressions() {
        return List.of(condition);
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new UnresolvedFilter(condition, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return List.of(condition);
    }

    @Override
    public String describe() {
        return "'Filter " + condition;
    }
}

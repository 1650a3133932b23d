package dev.sinter.expression;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** {@code (children) IN (query)}. Once analyzed, each child has the type of the query's column at its position. */
public final class InSubquery extends SubqueryExpression {
    public InSubquery(List<? extends Expression> values, LogicalPlan plan) {
        super(plan, values);
    }

    @Override
    public DataType type() {
        return AtomicType.BOOLEAN;
    }

    @Override
    protected Expression rebuild(LogicalPlan newPlan, List<Expression> newChildren) {
        return new InSubquery(newChildren, newPlan);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + join(children(), ", ", show) + " IN (listquery()))";
    }
}

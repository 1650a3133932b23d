package dev.sinter.expression;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** Whether a query has a row. */
public final class Exists extends SubqueryExpression {
    public Exists(LogicalPlan plan) {
        super(plan, List.of());
    }

    @Override
    public DataType type() {
        return AtomicType.BOOLEAN;
    }

    @Override
    protected Expression rebuild(LogicalPlan newPlan, List<Expression> newChildren) {
        return new Exists(newPlan);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "exists()";
    }
}

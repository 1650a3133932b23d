package dev.sinter.expression;

import dev.sinter.SinterException;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** The one value of a query with one column: NULL if it has no row, and an error if it has several. */
public final class ScalarSubquery extends SubqueryExpression {
    public ScalarSubquery(LogicalPlan plan) {
        super(plan, List.of());
    }

    /** The error for a second row. */
    public static SinterException tooManyRows() {
        return new SinterException("21000", "A subquery used as a value returned more than one row")
                .named("SCALAR_SUBQUERY_TOO_MANY_ROWS");
    }

    @Override
    public DataType type() {
        return plan().output().get(0).type();
    }

    @Override
    protected Expression rebuild(LogicalPlan newPlan, List<Expression> newChildren) {
        return new ScalarSubquery(newPlan);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "scalarsubquery(" + (resolved() ? show.apply(plan().output().get(0)) : "") + ")";
    }
}

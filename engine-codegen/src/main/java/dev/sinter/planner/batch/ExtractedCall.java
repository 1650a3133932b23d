package dev.sinter.planner.batch;

import dev.sinter.expression.Expression;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** A call of a batch function that is a whole column of a projection. Its children are a guard and the arguments. */
public final class ExtractedCall extends Expression {
    private final BatchFunction function;
    private final boolean tentative;

    ExtractedCall(BatchFunction function, boolean tentative, Expression guard, List<Expression> arguments) {
        super(LogicalPlan.concat(List.of(guard), arguments));
        this.function = function;
        this.tentative = tentative;
    }

    public BatchFunction function() {
        return function;
    }

    /** Whether a failure of the code gives NULL. */
    public boolean tentative() {
        return tentative;
    }

    /** A column, or the literal true. Where it is not true, the value is NULL and no argument is evaluated. */
    public Expression guard() {
        return child(0);
    }

    public List<Expression> arguments() {
        return children().subList(1, children().size());
    }

    @Override
    public DataType type() {
        return function.result();
    }

    @Override
    public boolean nodeDeterministic() {
        return function.deterministic();
    }

    @Override
    public boolean nodeCanFail() {
        return true;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(function, tentative);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new ExtractedCall(function, tentative, newChildren.get(0), newChildren.subList(1, newChildren.size()));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return function.render(arguments().stream().map(show).toList());
    }
}

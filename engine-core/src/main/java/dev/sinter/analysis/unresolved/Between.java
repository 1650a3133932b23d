package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** {@code value BETWEEN low AND high}. */
public final class Between extends UnresolvedExpression {
    public Between(Expression value, Expression low, Expression high) {
        super(List.of(value, low, high));
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Between(newChildren.get(0), newChildren.get(1), newChildren.get(2));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "between(" + join(children(), ", ", show) + ")";
    }
}

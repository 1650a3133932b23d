package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** A parameter marker with its value. Unlike a literal, it is never a position in ORDER BY or GROUP BY. */
public final class BoundParameter extends UnresolvedExpression {
    public BoundParameter(Expression value) {
        super(List.of(value));
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new BoundParameter(newChildren.get(0));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(child(0));
    }
}

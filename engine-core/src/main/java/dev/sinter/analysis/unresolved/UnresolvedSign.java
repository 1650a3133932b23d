package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** Unary minus or plus. */
public final class UnresolvedSign extends UnresolvedExpression {
    private final boolean negative;

    public UnresolvedSign(boolean negative, Expression child) {
        super(List.of(child));
        this.negative = negative;
    }

    public boolean negative() {
        return negative;
    }

    @Override
    protected List<?> properties() {
        return List.of(negative);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UnresolvedSign(negative, newChildren.get(0));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return (negative ? "(- " : "(+ ") + show.apply(child(0)) + ")";
    }
}

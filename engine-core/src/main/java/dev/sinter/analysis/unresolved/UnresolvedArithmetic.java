package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** A binary operator on numbers, dates or intervals. */
public final class UnresolvedArithmetic extends UnresolvedExpression {
    private final Arithmetic.Operator operator;

    public UnresolvedArithmetic(Arithmetic.Operator operator, Expression left, Expression right) {
        super(List.of(left, right));
        this.operator = operator;
    }

    public Arithmetic.Operator operator() {
        return operator;
    }

    @Override
    protected List<?> properties() {
        return List.of(operator.symbol());
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UnresolvedArithmetic(operator, newChildren.get(0), newChildren.get(1));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + join(children(), " " + operator.symbol() + " ", show) + ")";
    }
}

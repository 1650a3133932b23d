package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** Whether a value is not NULL. */
public final class IsNotNull extends Expression {
    public IsNotNull(Expression child) {
        super(List.of(child));
    }

    @Override
    public DataType type() {
        return AtomicType.BOOLEAN;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new IsNotNull(newChildren.get(0));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + show.apply(child(0)) + " IS NOT NULL)";
    }
}

package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** The first child that is not NULL. Those after it are not evaluated. */
public final class Coalesce extends Expression {
    public Coalesce(List<? extends Expression> children) {
        super(children);
    }

    @Override
    public DataType type() {
        return child(0).type();
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Coalesce(newChildren);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "coalesce(" + join(children(), ", ", show) + ")";
    }
}

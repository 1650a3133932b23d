package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** Negation; NULL stays NULL. */
public final class Not extends Expression {
    public Not(Expression child) {
        super(List.of(child));
    }

    @Override
    public DataType type() {
        return AtomicType.BOOLEAN;
    }

    @Override
    public boolean propagatesNull(int index) {
        return true;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Not(newChildren.get(0));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(NOT " + show.apply(child(0)) + ")";
    }
}

package dev.sinter.expression.lambda;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/**
 * A variable in the body of a {@link Binder}. It is no column, so rules neither count it as a reference nor rename it.
 * It is known by its position, so lambdas that differ only in their variables' names are equal.
 */
final class BoundVariable extends Expression {
    private final int level;
    private final int slot;
    private final Attribute declared;

    BoundVariable(int level, int slot, Attribute declared) {
        super(List.of());
        this.level = level;
        this.slot = slot;
        this.declared = declared;
    }

    /** The level of the nearest binder around this that binds it. */
    int level() {
        return level;
    }

    int slot() {
        return slot;
    }

    @Override
    public DataType type() {
        return declared.type();
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(level, slot, type());
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return declared.name();
    }
}

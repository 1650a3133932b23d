package dev.sinter.expression;

import dev.sinter.rule.NodeKinds;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/**
 * A parameter of a known type, whose value comes after analysis. It is no constant, so nothing that the analyzer decides
 * can depend on that value.
 */
public final class Placeholder extends Expression {
    private final int position;
    private final DataType type;

    public Placeholder(int position, DataType type) {
        super(List.of());
        this.position = position;
        this.type = type;
    }

    /** The parameter's position in its statement, from 0. */
    public int position() {
        return position;
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.PLACEHOLDER;
    }

    @Override
    protected List<?> properties() {
        return List.of(position, type);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "?";
    }
}

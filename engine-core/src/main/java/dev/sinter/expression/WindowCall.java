package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/** A {@link WindowFunction} or a call of an aggregate function, its only child, over a frame. */
public final class WindowCall extends Expression {
    private final Frame frame;

    public WindowCall(Expression function, Frame frame) {
        super(List.of(function));
        this.frame = frame;
    }

    public Expression function() {
        return child(0);
    }

    public Frame frame() {
        return frame;
    }

    @Override
    public DataType type() {
        return function().type();
    }

    @Override
    protected List<?> properties() {
        return List.of(frame);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new WindowCall(newChildren.get(0), frame);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(function()) + " OVER (" + frame + ")";
    }
}

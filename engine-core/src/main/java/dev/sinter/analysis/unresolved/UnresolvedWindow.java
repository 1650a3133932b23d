package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** {@code function OVER window}. */
public final class UnresolvedWindow extends UnresolvedExpression {
    private final WindowSpec window;

    public UnresolvedWindow(Expression function, WindowSpec window) {
        super(List.of(function));
        this.window = window;
    }

    public WindowSpec window() {
        return window;
    }

    @Override
    protected List<?> properties() {
        return List.of(window);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UnresolvedWindow(newChildren.get(0), window);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(child(0)) + " OVER (" + window.render(show) + ")";
    }
}

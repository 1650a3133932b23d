package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** {@code child AS (a, b)}, which names the columns of a generator. */
public final class MultiAlias extends UnresolvedExpression {
    private final List<String> names;

    public MultiAlias(Expression child, List<String> names) {
        super(List.of(child));
        this.names = List.copyOf(names);
    }

    public List<String> names() {
        return names;
    }

    @Override
    protected List<?> properties() {
        return names;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new MultiAlias(newChildren.get(0), names);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(child(0)) + " AS (" + String.join(", ", names) + ")";
    }
}

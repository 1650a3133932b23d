package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** A column that a Dataset reads from the query around it. Its child is a name, or an attribute of that query. */
public final class OuterColumn extends UnresolvedExpression {
    public OuterColumn(Expression column) {
        super(List.of(column));
    }

    @Override
    public boolean isOuterColumn() {
        return true;
    }

    @Override
    protected List<?> properties() {
        return List.of();
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new OuterColumn(newChildren.get(0));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(child(0));
    }
}

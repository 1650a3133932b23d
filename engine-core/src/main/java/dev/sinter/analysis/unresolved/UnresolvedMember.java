package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** {@code value.name}, where the value is not itself a name. */
public final class UnresolvedMember extends UnresolvedExpression {
    private final String name;

    public UnresolvedMember(Expression value, String name) {
        super(List.of(value));
        this.name = name;
    }

    public String name() {
        return name;
    }

    @Override
    protected List<?> properties() {
        return List.of(name);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UnresolvedMember(newChildren.get(0), name);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(child(0)) + "." + name;
    }
}

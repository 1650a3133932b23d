package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** A column by its name, after any qualifiers. Also {@code current_date} and the like without parentheses. */
public final class UnresolvedAttribute extends UnresolvedExpression {
    private final List<String> parts;

    public UnresolvedAttribute(List<String> parts) {
        super(List.of());
        this.parts = List.copyOf(parts);
    }

    public List<String> parts() {
        return parts;
    }

    /** The last part. */
    public String name() {
        return parts.get(parts.size() - 1);
    }

    @Override
    protected List<?> properties() {
        return parts;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return name();
    }

    @Override
    public String toString() {
        return "'" + String.join(".", parts);
    }
}

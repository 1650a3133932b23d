package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** {@code qualifier.* EXCEPT (columns)}, as a select item or a function's argument, {@code count(*)} included. */
public final class Star extends UnresolvedExpression {
    private final List<String> qualifier;
    private final List<List<String>> except;

    /** A bare star. */
    public Star() {
        this(List.of(), List.of());
    }

    /** Either list may be empty. */
    public Star(List<String> qualifier, List<List<String>> except) {
        super(List.of());
        this.qualifier = List.copyOf(qualifier);
        this.except = List.copyOf(except);
    }

    public List<String> qualifier() {
        return qualifier;
    }

    public List<List<String>> except() {
        return except;
    }

    public boolean isBare() {
        return qualifier.isEmpty() && except.isEmpty();
    }

    @Override
    protected List<?> properties() {
        return List.of(qualifier, except);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return (qualifier.isEmpty() ? "*" : String.join(".", qualifier) + ".*")
                + (except.isEmpty() ? "" : " EXCEPT " + except);
    }
}

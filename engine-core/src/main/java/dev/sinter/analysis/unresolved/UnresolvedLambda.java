package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import java.util.List;
import java.util.function.Function;

/** {@code (x, y) -> body}, as the argument of a higher-order function. */
public final class UnresolvedLambda extends UnresolvedExpression {
    private final List<String> parameters;

    public UnresolvedLambda(List<String> parameters, Expression body) {
        super(List.of(body));
        this.parameters = List.copyOf(parameters);
    }

    public List<String> parameters() {
        return parameters;
    }

    @Override
    protected List<?> properties() {
        return parameters;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UnresolvedLambda(parameters, newChildren.get(0));
    }

    /** As Spark names a column, where every variable has the same name. */
    @Override
    public String sql() {
        Expression anonymous = new UnresolvedFunction("namedlambdavariable", List.of());
        Expression body = child(0).transformUp(node -> node instanceof UnresolvedAttribute name
                        && name.parts().size() == 1
                        && parameters.stream().anyMatch(name.name()::equalsIgnoreCase)
                ? anonymous
                : node);
        return "lambdafunction(" + body.sql() + (", " + anonymous.sql()).repeat(parameters.size()) + ")";
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + String.join(", ", parameters) + ") -> " + show.apply(child(0));
    }
}

package dev.sinter.expression.lambda;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.WrittenCall;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A lambda among the arguments of a {@link WrittenCall}. Its child is the body. It is never part of a plan. */
public final class WrittenLambda extends Expression {
    private final List<Attribute> variables;

    public WrittenLambda(List<Attribute> variables, Expression body) {
        super(List.of(body));
        this.variables = variables;
    }

    public List<Attribute> variables() {
        return variables;
    }

    @Override
    public DataType type() {
        return child(0).type();
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return variables;
    }

    @Override
    public void addReferences(Set<Attribute> found) {
        Set<Attribute> read = child(0).references();
        read.removeAll(variables);
        found.addAll(read);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new WrittenLambda(variables, newChildren.get(0));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "(" + join(variables, ", ", show) + ") -> " + show.apply(child(0));
    }
}

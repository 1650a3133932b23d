package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import java.util.List;
import java.util.function.Function;

/** {@code "text"}, which is a string to Spark and a name to standard SQL. */
public final class DoubleQuoted extends UnresolvedExpression {
    private final String text;
    private final boolean followsSession;

    /** With {@code followsSession} it was parsed apart from any session, so the one that analyzes it says what it is. */
    public DoubleQuoted(String text, boolean followsSession) {
        super(List.of());
        this.text = text;
        this.followsSession = followsSession;
    }

    public boolean followsSession() {
        return followsSession;
    }

    public Literal asString() {
        return Literal.of(text);
    }

    public UnresolvedAttribute asName() {
        return new UnresolvedAttribute(List.of(text));
    }

    @Override
    protected List<?> properties() {
        return List.of(text, followsSession);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return show.apply(asString());
    }
}

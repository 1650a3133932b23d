package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** CAST or {@code ::}, which takes the session's time zone when it is analyzed. */
public final class UnresolvedCast extends UnresolvedExpression {
    private final DataType target;
    private final boolean tries;

    public UnresolvedCast(Expression child, DataType target) {
        this(child, target, false);
    }

    public UnresolvedCast(Expression child, DataType target, boolean tries) {
        super(List.of(child));
        this.target = target;
        this.tries = tries;
    }

    /** Whether this is TRY_CAST. */
    public boolean tries() {
        return tries;
    }

    public DataType target() {
        return target;
    }

    @Override
    protected List<?> properties() {
        return List.of(target, tries);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UnresolvedCast(newChildren.get(0), target, tries);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return (tries ? "TRY_CAST(" : "CAST(") + show.apply(child(0)) + " AS "
                + target.sql().toUpperCase(Locale.ROOT) + ")";
    }
}

package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.Hint;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** Hints as written. As the child of a {@link Select} they are that SELECT's own. */
public final class UnresolvedHints extends UnresolvedPlan {
    /** One hint. A parameter is a literal, or an {@link UnresolvedAttribute} that names a relation or a column. */
    public record Written(Hint hint, List<Expression> parameters) {
        @Override
        public String toString() {
            return hint + "(" + Expression.join(parameters, ", ", Expression::toString) + ")";
        }
    }

    private final List<Written> hints;

    public UnresolvedHints(List<Written> hints, LogicalPlan child) {
        super(List.of(child));
        this.hints = List.copyOf(hints);
    }

    public List<Written> hints() {
        return hints;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new UnresolvedHints(hints, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return hints;
    }

    @Override
    public String describe() {
        return "'Hints " + hints;
    }
}

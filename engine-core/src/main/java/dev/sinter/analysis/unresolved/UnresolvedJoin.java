package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** A join as written. A comma or CROSS JOIN is an inner join on the literal true. */
public final class UnresolvedJoin extends UnresolvedPlan {
    /** Which rows match. */
    public sealed interface Criteria {}

    /** ON a condition. */
    public record On(Expression condition) implements Criteria {}

    /** USING some columns. */
    public record Using(List<String> columns) implements Criteria {}

    /** NATURAL. */
    public record Natural() implements Criteria {}

    private final JoinType type;
    private final Criteria criteria;

    public UnresolvedJoin(JoinType type, LogicalPlan left, LogicalPlan right, Criteria criteria) {
        super(List.of(left, right));
        this.type = type;
        this.criteria = criteria;
    }

    public UnresolvedJoin(JoinType type, LogicalPlan left, LogicalPlan right, Expression condition) {
        this(type, left, right, new On(condition));
    }

    public JoinType type() {
        return type;
    }

    public Criteria criteria() {
        return criteria;
    }

    @Override
    public List<Expression> expressions() {
        return criteria instanceof On on ? List.of(on.condition()) : List.of();
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new UnresolvedJoin(type, newChildren.get(0), newChildren.get(1), criteria);
    }

    @Override
    protected List<?> properties() {
        return List.of(type.name(), criteria);
    }

    @Override
    public String describe() {
        if (criteria instanceof On on) {
            return "'Join " + type + ", " + on.condition();
        }
        return "'Join " + type + (criteria instanceof Using using ? ", USING " + using.columns() : ", NATURAL");
    }
}

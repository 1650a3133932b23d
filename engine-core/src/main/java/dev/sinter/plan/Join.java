package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.rule.NodeKinds;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two inputs, which share no attribute, for which a condition is true. NOT IN is a left anti join on
 * {@code (a = b) OR ((a = b) IS NULL)}.
 */
public final class Join extends BinaryNode {
    private final JoinType type;
    private final Expression condition;
    private final @Nullable Attribute exists;

    /** The condition of a cross join is the literal true. */
    public Join(JoinType type, LogicalPlan left, LogicalPlan right, Expression condition) {
        this(type, left, right, condition, null);
    }

    /** {@code exists} is the added column of an existence join, and null for any other. */
    public Join(JoinType type, LogicalPlan left, LogicalPlan right, Expression condition, @Nullable Attribute exists) {
        super(left, right);
        this.type = type;
        this.condition = condition;
        this.exists = exists;
    }

    public JoinType type() {
        return type;
    }

    public Expression condition() {
        return condition;
    }

    public @Nullable Attribute exists() {
        return exists;
    }

    /** A join of the same type, and at the same place in the text. */
    public LogicalPlan with(LogicalPlan left, LogicalPlan right, Expression newCondition) {
        return new Join(type, left, right, newCondition, exists).at(origin());
    }

    @Override
    public long maxRows() {
        long left = left().maxRows();
        if (!type.outputsRight() || type == JoinType.LEFT_SINGLE) {
            return left;
        }
        long right = right().maxRows();
        if (((double) left + 1) * ((double) right + 1) > 9e18) {
            return Long.MAX_VALUE;
        }
        return type == JoinType.INNER ? left * right : Math.max(left * right, left + right);
    }

    @Override
    public List<Expression> expressions() {
        return List.of(condition);
    }

    @Override
    protected List<Attribute> computeOutput() {
        if (exists != null) {
            return concat(left().output(), List.of(exists));
        }
        return type.outputsRight() ? concat(left().output(), right().output()) : left().output();
    }

    @Override
    protected Facts computeFacts() {
        return type.facts(left().facts(), right().facts(), condition, exists);
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Join(type, newChildren.get(0), newChildren.get(1), condition, exists);
    }

    @Override
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        Expression mapped = function.apply(condition);
        return identical(mapped, condition) ? this : new Join(type, left(), right(), mapped, exists);
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.JOIN;
    }

    @Override
    protected List<?> properties() {
        return List.of(type.name(), condition, Optional.ofNullable(exists));
    }

    @Override
    public String describe() {
        return "Join " + type + (exists == null ? "" : " " + exists) + ", " + condition;
    }
}

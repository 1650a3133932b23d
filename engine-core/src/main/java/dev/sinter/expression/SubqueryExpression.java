package dev.sinter.expression;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.NodeKinds;
import java.util.List;
import java.util.Set;

/**
 * A query inside an expression. Its plan refers to the columns of enclosing queries by their plain attributes: those
 * that it reads and no operator in it produces.
 */
public abstract class SubqueryExpression extends Expression {
    private final LogicalPlan plan;

    protected SubqueryExpression(LogicalPlan plan, List<? extends Expression> children) {
        super(children);
        this.plan = plan;
        holds(plan);
    }

    @Override
    public final int operators() {
        return super.operators() + plan.operators();
    }

    public final LogicalPlan plan() {
        return plan;
    }

    protected abstract Expression rebuild(LogicalPlan newPlan, List<Expression> newChildren);

    public final Expression withPlan(LogicalPlan newPlan) {
        return identical(newPlan, plan) ? this : rebuild(newPlan, children()).at(origin());
    }

    public final boolean isCorrelated() {
        return !plan.outerReferences().isEmpty();
    }

    @Override
    protected final Expression rebuild(List<Expression> newChildren) {
        return rebuild(plan, newChildren);
    }

    @Override
    public final void addReferences(Set<Attribute> found) {
        super.addReferences(found);
        found.addAll(plan.outerReferences());
    }

    @Override
    protected final int ownKinds() {
        return NodeKinds.SUBQUERY;
    }

    @Override
    protected final boolean nodeResolved() {
        return plan.resolved();
    }

    @Override
    protected final boolean nodeFoldable() {
        return false;
    }

    @Override
    protected final List<?> properties() {
        return List.of(plan);
    }
}

package dev.sinter.plan;

import dev.sinter.expression.And;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.rule.NodeKinds;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rows for which a condition is true. A conjunct is evaluated only on rows for which those before it are true. */
public final class Filter extends UnaryNode {
    private final Expression condition;

    public Filter(Expression condition, LogicalPlan child) {
        super(child);
        this.condition = condition;
    }

    /** A filter, or the child itself if there are no conjuncts. */
    public static LogicalPlan of(List<Expression> conjuncts, LogicalPlan child) {
        return conjuncts.isEmpty() ? child : new Filter(And.of(conjuncts), child);
    }

    public Expression condition() {
        return condition;
    }

    @Override
    public List<Expression> expressions() {
        return List.of(condition);
    }

    @Override
    protected Facts computeFacts() {
        return child().facts().where(condition);
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Filter(condition, newChild);
    }

    @Override
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        Expression mapped = function.apply(condition);
        return identical(mapped, condition) ? this : new Filter(mapped, child());
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.FILTER;
    }

    @Override
    protected List<?> properties() {
        return List.of(condition);
    }

    @Override
    public String describe() {
        return "Filter " + condition;
    }
}

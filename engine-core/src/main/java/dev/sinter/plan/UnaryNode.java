package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Facts;
import java.util.List;

/** An operator with one input. Unless it says otherwise, it gives some of that input's rows as they are. */
public abstract class UnaryNode extends LogicalPlan {
    protected UnaryNode(LogicalPlan child) {
        super(List.of(child));
    }

    public final LogicalPlan child() {
        return child(0);
    }

    protected abstract LogicalPlan rebuild(LogicalPlan newChild);

    public final LogicalPlan withChild(LogicalPlan newChild) {
        return withChildren(List.of(newChild));
    }

    @Override
    protected final LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return rebuild(newChildren.get(0));
    }

    @Override
    protected List<Attribute> computeOutput() {
        return child().output();
    }

    @Override
    protected Facts computeFacts() {
        return child().facts();
    }

    @Override
    public long maxRows() {
        return child().maxRows();
    }
}

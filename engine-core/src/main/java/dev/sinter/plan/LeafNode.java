package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import java.util.List;

/** An operator with no input. It introduces its output attributes. */
public abstract class LeafNode extends LogicalPlan {
    protected LeafNode() {
        super(List.of());
    }

    /** The same rows under other attributes, one for each that it has now. */
    public abstract LeafNode withOutput(List<Attribute> attributes);

    @Override
    protected final LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return this;
    }
}

package dev.sinter.plan;

import java.util.List;

/** An operator with two inputs. */
public abstract class BinaryNode extends LogicalPlan {
    protected BinaryNode(LogicalPlan left, LogicalPlan right) {
        super(List.of(left, right));
    }

    public final LogicalPlan left() {
        return child(0);
    }

    public final LogicalPlan right() {
        return child(1);
    }
}

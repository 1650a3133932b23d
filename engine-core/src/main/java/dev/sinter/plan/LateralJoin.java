package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.rule.NodeKinds;
import java.util.List;

/** Each left row with the rows that the right side, which may read it, gives for it. The optimizer makes it a join. */
public final class LateralJoin extends BinaryNode {
    private final JoinType type;

    /** The type is inner or left outer. A condition is a filter on the right side. */
    public LateralJoin(JoinType type, LogicalPlan left, LogicalPlan right) {
        super(left, right);
        this.type = type;
    }

    public JoinType type() {
        return type;
    }

    @Override
    protected List<Attribute> computeOutput() {
        return concat(left().output(), right().output());
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new LateralJoin(type, newChildren.get(0), newChildren.get(1));
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.LATERAL_JOIN;
    }

    @Override
    protected List<?> properties() {
        return List.of(type.name());
    }

    @Override
    public String describe() {
        return "LateralJoin " + type;
    }
}

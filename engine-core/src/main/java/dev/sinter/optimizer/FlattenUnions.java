package dev.sinter.optimizer;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Union;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;

/**
 * Merges a union into the union that reads it.
 *
 * <pre>
 * Union(Union(x, y), z)  =>  Union(x, y, z)
 * </pre>
 */
public final class FlattenUnions extends BottomUpRule<LogicalPlan> {
    public FlattenUnions() {
        super(NodeKinds.UNION);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof Union)) {
            return plan;
        }
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : plan.children()) {
            inputs.addAll(input instanceof Union ? input.children() : List.of(input));
        }
        return TreeNode.same(inputs, plan.children()) ? plan : new Union(inputs, plan.output());
    }
}

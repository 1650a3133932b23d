package dev.sinter.optimizer;

import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.Union;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;

/**
 * Combines limits, and moves them below projections, so that one on sorted rows sits directly on its sort.
 *
 * <pre>
 * Limit 5                 Project
 *   Project         =>      Limit 5
 *     Limit 10                Sort
 *       Sort
 * </pre>
 */
public final class PushDownLimits extends BottomUpRule<LogicalPlan> {
    public PushDownLimits() {
        super(NodeKinds.LIMIT);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        return plan instanceof Limit limit ? push(limit) : plan;
    }

    private static LogicalPlan push(Limit limit) {
        if (limit.child() instanceof Limit inner && inner.offset() <= Limit.ALL - limit.offset()) {
            long left = inner.count() == Limit.ALL ? Limit.ALL : Math.max(0, inner.count() - limit.offset());
            return push(new Limit(Math.min(limit.count(), left), inner.offset() + limit.offset(), inner.child()));
        }
        // Skipped rows still advance a seeded random sequence. Objects must not pass a limit, which may end their
        // stage.
        if (limit.child() instanceof Project project
                && project.role() == Project.Role.PLAIN
                && (limit.offset() == 0 || Safety.isDeterministic(project))) {
            return project.withChild(push(new Limit(limit.count(), limit.offset(), project.child())));
        }
        if (limit.child() instanceof Union union) {
            return limit.withChild(union.mapChildren(input -> endRecursion(input, limit.end())));
        }
        return limit;
    }

    /** An input of a union is read a batch ahead, which may be more levels than an endless recursion is allowed. */
    private static LogicalPlan endRecursion(LogicalPlan input, long end) {
        return input.maxRows() > end && input.exists(Recursion.class::isInstance)
                ? push(new Limit(end, 0, input))
                : input;
    }
}

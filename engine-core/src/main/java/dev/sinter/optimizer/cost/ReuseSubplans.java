package dev.sinter.optimizer.cost;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.Rule;

/** A rewrite of logical plans. */
public final class ReuseSubplans implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan;
    }
}

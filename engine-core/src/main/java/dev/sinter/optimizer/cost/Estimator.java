package dev.sinter.optimizer.cost;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;

/** Estimates the sizes of plans. */
public final class Estimator {
    public double rows(LogicalPlan plan) {
        return (double) plan.maxRows();
    }

    public double distinct(LogicalPlan plan, Expression expression) {
        return rows(plan);
    }
}

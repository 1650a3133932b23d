package dev.sinter.planner;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.cost.Estimator;
import dev.sinter.physical.FilterExec;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.ProjectExec;
import dev.sinter.physical.aggregate.HashAggregateExec;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.plan.Aggregate;
import java.util.List;

/**
 * Lets one exchange serve two aggregates in a row. Rows that meet by {@code k} also meet by {@code (k, a)}, so the lower
 * aggregate's exchange can go by the upper one's keys, provided that those have enough values to keep all workers busy.
 */
final class SharedExchange {
    private static final int MANY_VALUES = 1 << 13;

    private SharedExchange() {}

    /** An aggregate's input, clustered by its keys if that takes no further exchange. */
    static PhysicalPlan below(Aggregate aggregate, List<Attribute> keys, PhysicalPlan input, Estimator estimator) {
        if (input.outputPartitioning() instanceof Partitioning.Clustered finer
                && finer.keys().containsAll(keys)
                && !keys.containsAll(finer.keys())) {
            for (NamedExpression key : aggregate.keys()) {
                if (estimator.isSpreadOver(aggregate.child(), key.unaliased(), MANY_VALUES)) {
                    return coarsened(input, keys);
                }
            }
        }
        return input;
    }

    private static PhysicalPlan coarsened(PhysicalPlan plan, List<Attribute> keys) {
        if (plan instanceof ExchangeExec) {
            return new ExchangeExec(new Partitioning.Clustered(keys), plan.child(0));
        }
        boolean passes = plan instanceof ProjectExec || plan instanceof FilterExec || plan instanceof HashAggregateExec;
        return passes ? plan.withChildren(List.of(coarsened(plan.child(0), keys))) : plan;
    }
}

package dev.sinter.planner;

import dev.sinter.expression.SortOrder;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.sort.SortExec;
import java.util.ArrayList;
import java.util.List;

/** Puts an exchange and a sort below an operator, unless its input is partitioned and ordered as it requires. */
final class EnsureRequirements {
    private EnsureRequirements() {}

    static PhysicalPlan apply(PhysicalPlan operator) {
        PhysicalPlan input = operator.child(0);
        if (operator.requiredPartitioning() instanceof Partitioning.Clustered clustered) {
            input = input.clusteredBy(clustered.keys());
        }
        if (!input.outputPartitioning().satisfies(operator.requiredPartitioning())) {
            input = new ExchangeExec(operator.requiredPartitioning(), input);
        }
        List<SortOrder> required = operator.requiredOrdering();
        if (!input.isOrderedBy(required)) {
            input = new SortExec(required, SortExec.Extent.MORSEL, input);
        }
        List<PhysicalPlan> children = new ArrayList<>(operator.children());
        children.set(0, input);
        return operator.withChildren(children);
    }
}

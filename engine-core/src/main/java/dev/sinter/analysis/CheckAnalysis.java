package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.rule.Rule;
import java.util.HashSet;
import java.util.Set;

/** Makes sure that a plan is what the optimizer assumes. A failure here is a bug in the analyzer or in its caller. */
final class CheckAnalysis implements Rule<LogicalPlan> {
    private static final boolean THOROUGH = CheckAnalysis.class.desiredAssertionStatus();

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (!plan.resolved()) {
            throw SinterException.internal("analysis left a node unresolved in\n" + plan);
        }
        if (!plan.outerReferences().isEmpty()) {
            throw SinterException.internal("nothing produces " + plan.outerReferences() + " in\n" + plan);
        }
        if (THOROUGH) {
            Set<Attribute> seen = new HashSet<>();
            for (Attribute attribute : Renaming.produced(plan)) {
                if (!seen.add(attribute)) {
                    throw SinterException.internal(attribute + " is produced twice in\n" + plan);
                }
            }
        }
        return plan;
    }
}

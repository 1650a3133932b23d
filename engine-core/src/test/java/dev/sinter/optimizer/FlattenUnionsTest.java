package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.limit;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Union;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlattenUnionsTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return new FlattenUnions();
    }

    @Test
    void mergesDirectlyNestedUnionsOnly() {
        LogicalPlan third = Renaming.withNewIds(left);
        Union inner = Union.of(List.of(left, right));
        Union outer = Union.of(List.of(inner, third));
        assertRewrites(outer, new Union(List.of(left, right, third), outer.output()));
        assertLeavesAlone(Union.of(List.of(limit(inner, 1), third)));
    }
}

package dev.sinter.optimizer.grouping;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.project;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Union;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemoveRedundantDistinctTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return new RemoveRedundantDistinct();
    }

    @Test
    void removesADistinctOfDistinctRows() {
        LogicalPlan groups = aggregate(left, List.of(a, b));
        assertRewrites(aggregate(left, List.of(id, a)), project(left, id, a));
        assertRewrites(aggregate(groups, List.of(b, a)), project(groups, b, a));
    }

    @Test
    void aDistinctUnionNeedsNoDistinctInputs() {
        Union union = Union.of(List.of(aggregate(left, List.of(a)), project(right, x)));
        assertThat(rewrite(aggregate(union, union.output())).collect(Aggregate.class))
                .hasSize(1);
    }

    @Test
    void keepsADistinctThatCanMeetDuplicates() {
        assertLeavesAlone(aggregate(aggregate(left, List.of(a, b)), List.of(a)));
        assertLeavesAlone(aggregate(join(JoinType.INNER, left, right, equal(a, x)), List.of(id)));
    }
}

package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.limit;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.sort;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemoveUnseenSortsTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return new RemoveUnseenSorts();
    }

    @Test
    void removesSortsUnderSortsJoinsAndCounts() {
        Alias count = as(Aggregates.count(List.of()), "n");
        assertRewrites(sort(project(sort(left, a), b), b), sort(project(left, b), b));
        assertRewrites(join(JoinType.INNER, sort(left, a), right), join(JoinType.INNER, left, right));
        assertRewrites(aggregate(sort(left, a), List.of(), count), aggregate(left, List.of(), count));
    }

    @Test
    void keepsSortsThatChooseRows() {
        assertLeavesAlone(sort(limit(sort(left, a), 3), b));
        assertLeavesAlone(aggregate(sort(left, a), List.of(), as(Aggregates.pick("first", b, false, false), "first")));
    }
}

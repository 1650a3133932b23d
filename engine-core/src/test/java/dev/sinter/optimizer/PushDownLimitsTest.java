package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.limit;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.random;
import static dev.sinter.optimizer.Plans.sort;

import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import org.junit.jupiter.api.Test;

class PushDownLimitsTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return new PushDownLimits();
    }

    @Test
    void combinesLimitsOnTopOfTheSort() {
        assertRewrites(
                new Limit(5, 7, project(new Limit(10, 1, sort(left, a)), b)),
                project(new Limit(3, 8, sort(left, a)), b));
        assertRewrites(new Limit(Limit.ALL, 2, new Limit(Limit.ALL, 3, left)), new Limit(Limit.ALL, 5, left));
    }

    @Test
    void staysAboveFiltersAndSkippedDraws() {
        assertLeavesAlone(limit(filter(left, less(a, 1)), 5));
        assertLeavesAlone(new Limit(5, 1, project(left, as(random(), "drawn"))));
    }
}

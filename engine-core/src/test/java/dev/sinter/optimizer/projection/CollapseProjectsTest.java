package dev.sinter.optimizer.projection;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.plus;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.random;

import dev.sinter.expression.Alias;
import dev.sinter.expression.CaseWhen;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class CollapseProjectsTest extends RuleFixture {
    private final Alias sum = as(plus(a, b), "sum");

    @Override
    protected Rule<LogicalPlan> rule() {
        return new CollapseProjects();
    }

    @Test
    void mergesIntoProjectionsAndAggregates() {
        Alias next = as(plus(sum.toAttribute(), 1), "next");
        assertRewrites(
                project(project(left, sum), next),
                project(left, next.toAttribute().defineAs(plus(plus(a, b), 1))));
        assertRewrites(aggregate(project(left, sum), List.of(sum.toAttribute())), aggregate(left, List.of(sum)));
    }

    @Test
    void neverRepeatsWorkOrMovesADraw() {
        Alias drawn = as(random(), "drawn");
        assertLeavesAlone(project(project(left, sum), as(plus(sum.toAttribute(), sum.toAttribute()), "twice")));
        assertLeavesAlone(project(
                project(left, a, drawn), as(CaseWhen.of(less(a, 1), drawn.toAttribute(), a), "some")));
    }
}

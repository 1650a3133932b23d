package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.plus;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.shape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.context.Settings;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class OptimizerTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return new Optimizer(Settings.defaults())::execute;
    }

    @Test
    void randomPlansKeepTheirRowsAndGainNoError() {
        int compared = 0;
        for (int seed = 0; seed < 1500; seed++) {
            LogicalPlan plan = new RandomPlans(seed).plan(1 + seed % 4);
            LogicalPlan optimized = rewrite(plan);
            Object expected = outcome(plan);
            if (!(expected instanceof SinterException)) {
                assertThat(outcome(optimized))
                        .as(() -> plan + "became\n" + optimized)
                        .isEqualTo(expected);
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(1000);
    }

    private static Object outcome(LogicalPlan plan) {
        try {
            return NaiveEvaluator.rows(plan).stream()
                    .map(Object::toString)
                    .sorted()
                    .toList();
        } catch (SinterException failure) {
            return failure;
        }
    }

    @Test
    void optimizesScalarSubqueries() {
        LogicalPlan top = aggregate(filter(right, less(x, plus(1, 2))), List.of(), as(Aggregates.max(x), "top"));
        assertThat(shape(rewrite(filter(left, less(a, new ScalarSubquery(top))))))
                .contains("Filter (x < 3)", "Scan right [x]");
    }

    @Test
    void chainedDoublingStaysSmall() {
        LogicalPlan plan = project(left, a);
        for (int i = 0; i < 40; i++) {
            Attribute value = plan.output().get(0);
            plan = project(plan, as(plus(value, value), "twice"));
        }
        assertThat(shape(rewrite(filter(plan, less(plan.output().get(0), 5))))).hasSizeLessThan(10_000);
    }

    @Test
    void aBrokenRuleIsCaught() {
        assertThat(PlanInvariants.violation(left, project(left, a))).contains("changed the output");
        assertThat(PlanInvariants.violation(left, filter(left, less(x, 1)))).contains("dangling");
    }
}

package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.project;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Expression;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.Rule;

/** Runs the expression rules on a column of a projection over the left table. */
abstract class ExpressionFixture extends RuleFixture {
    @Override
    protected final Rule<LogicalPlan> rule() {
        return new SimplifyExpressions(true);
    }

    final Expression simplify(Expression expression) {
        return ((Project) rewrite(project(left, as(expression, "result"))))
                .columns()
                .get(0)
                .unaliased();
    }

    final void assertSimplifies(Expression before, Expression expected) {
        assertThat(simplify(before)).isEqualTo(expected);
    }

    final void assertKeeps(Expression expression) {
        assertLeavesAlone(project(left, as(expression, "result")));
    }
}

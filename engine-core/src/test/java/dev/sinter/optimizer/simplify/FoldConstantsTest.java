package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.and;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.greater;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.plus;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.random;
import static dev.sinter.optimizer.Plans.remainder;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import org.junit.jupiter.api.Test;

class FoldConstantsTest extends ExpressionFixture {
    @Test
    void foldsOperationsOnLiterals() {
        assertSimplifies(greater(a, plus(plus(1, 2), 4)), greater(a, 7));
    }

    @Test
    void leavesFailuresAndDrawsToRunTime() {
        assertKeeps(CaseWhen.of(greater(a, 0), remainder(1, 0), a));
        assertKeeps(random());
    }

    @Test
    void evaluatesNothingWhenFoldingIsOff() {
        LogicalPlan plan = project(left, as(plus(1, NULL), "p"), as(and(less(1, 2), new IsNull(Literal.of(1))), "q"));
        assertThat(new SimplifyExpressions(false).apply(plan)).isSameAs(plan);
    }
}

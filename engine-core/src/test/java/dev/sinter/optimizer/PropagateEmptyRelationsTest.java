package dev.sinter.optimizer;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.project;
import static dev.sinter.optimizer.Plans.shape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Literal;
import dev.sinter.optimizer.projection.Projections;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Union;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class PropagateEmptyRelationsTest extends RuleFixture {
    private final LogicalPlan nothing = filter(right, Literal.FALSE);

    @Override
    protected Rule<LogicalPlan> rule() {
        return new PropagateEmptyRelations();
    }

    @Test
    void emptinessRisesThroughJoinsAndGroups() {
        LogicalPlan result = rewrite(aggregate(join(JoinType.INNER, left, nothing, equal(a, x)), List.of(a)));
        assertThat(shape(result)).isEqualTo("LocalRelation [a], 0 rows\n");
    }

    @Test
    void keptRowsSurviveAnEmptyPartner() {
        assertRewrites(
                join(JoinType.FULL_OUTER, left, nothing, equal(a, x)),
                project(left, id, a, b, key.defineAs(NULL), x.defineAs(NULL), y.defineAs(NULL)));
        Union union = Union.of(List.of(nothing, left));
        assertRewrites(union, Projections.rename(left, union.output()));
    }

    @Test
    void keepsOperatorsThatMakeRowsFromNothing() {
        assertLeavesAlone(aggregate(LocalRelation.empty(List.of(a)), List.of(), as(Aggregates.max(a), "top")));
        assertLeavesAlone(join(JoinType.FULL_OUTER, left, right, Literal.FALSE));
    }
}

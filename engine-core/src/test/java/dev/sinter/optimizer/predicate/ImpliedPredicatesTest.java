package dev.sinter.optimizer.predicate;

import static dev.sinter.optimizer.Plans.and;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;

import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImpliedPredicatesTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return new PushDownPredicates();
    }

    @Test
    void nullableKeysAreFilteredOnSidesThatMustMatch() {
        assertRewrites(
                join(JoinType.LEFT_OUTER, left, right, equal(a, x)),
                join(JoinType.LEFT_OUTER, left, filter(right, new IsNotNull(x)), equal(a, x)));
        assertLeavesAlone(join(JoinType.INNER, left, right, Comparison.nullSafeEqual(a, x)));
        assertLeavesAlone(join(JoinType.LEFT_ANTI, left, right, or(equal(a, x), new IsNull(equal(a, x)))));
    }

    @Test
    void testsFollowEqualities() {
        for (JoinType type : List.of(JoinType.INNER, JoinType.LEFT_OUTER, JoinType.LEFT_SEMI, JoinType.LEFT_ANTI)) {
            assertRewrites(
                    join(type, filter(left, less(a, 5)), right, equal(a, x)),
                    join(type, filter(left, less(a, 5)), filter(right, less(x, 5)), equal(a, x)));
        }
        assertLeavesAlone(join(JoinType.LEFT_OUTER, left, filter(right, less(x, 5)), equal(a, x)));
    }

    @Test
    void eachSideGetsItsPartOfAnOr() {
        Expression either = or(and(less(a, 1), less(key, 2)), and(less(b, 3), less(id, key)));
        assertRewrites(
                join(JoinType.INNER, left, right, either),
                join(JoinType.INNER, filter(left, or(less(a, 1), less(b, 3))), right, either));
    }
}

package dev.sinter.optimizer.predicate;

import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.plus;

import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import org.junit.jupiter.api.Test;

class JoinPredicatesTest extends RuleFixture {
    private final Expression keys = equal(id, key);

    @Override
    protected Rule<LogicalPlan> rule() {
        return new PushDownPredicates();
    }

    @Test
    void splitsAFilterOverACrossJoin() {
        assertRewrites(
                filter(join(JoinType.INNER, left, right), less(a, 1), keys, less(x, 2)),
                join(JoinType.INNER, filter(left, less(a, 1)), filter(right, less(x, 2)), keys));
    }

    @Test
    void anOuterJoinTakesFiltersToItsKeptSideAndConditionsToTheOther() {
        assertRewrites(
                filter(join(JoinType.LEFT_OUTER, left, right, keys, less(b, 3), less(x, 2)), less(a, 1), new IsNull(y)),
                filter(
                        join(
                                JoinType.LEFT_OUTER,
                                filter(left, less(a, 1)),
                                filter(right, less(x, 2)),
                                keys,
                                less(b, 3)),
                        new IsNull(y)));
        assertLeavesAlone(filter(join(JoinType.FULL_OUTER, left, right, keys, less(a, 1), less(x, 1)), new IsNull(b)));
        assertLeavesAlone(join(JoinType.LEFT_ANTI, left, right, keys, less(a, 1)));
    }

    @Test
    void onlyProvenArithmeticGoesBelowAJoin() {
        Expression proven = less(plus(id, 1), 5);
        Expression unproven = less(plus(a, 1), 5);
        assertRewrites(
                filter(join(JoinType.INNER, left, right, keys), unproven, proven),
                join(JoinType.INNER, filter(left, proven, new IsNotNull(a)), right, keys, unproven));
    }
}

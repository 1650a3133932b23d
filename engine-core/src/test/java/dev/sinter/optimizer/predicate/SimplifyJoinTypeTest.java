package dev.sinter.optimizer.predicate;

import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Not;
import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimplifyJoinTypeTest extends RuleFixture {
    private final Expression keys = equal(id, key);

    @Override
    protected Rule<LogicalPlan> rule() {
        return new PushDownPredicates();
    }

    @Test
    void aFilterThatRejectsNullsRemovesPadding() {
        assertRewrites(
                filter(join(JoinType.FULL_OUTER, left, right, keys), less(x, 1)),
                join(JoinType.RIGHT_OUTER, left, filter(right, less(x, 1)), keys));
        assertLeavesAlone(filter(join(JoinType.LEFT_OUTER, left, right, keys), less(new Coalesce(List.of(x, a)), 1)));
        assertLeavesAlone(filter(join(JoinType.LEFT_SINGLE, left, right, keys), less(x, 1)));
    }

    @Test
    void aFilterOnTheFlagDecidesAnExistenceJoin() {
        Attribute flag = new Attribute("exists", AtomicType.BOOLEAN);
        Join join = new Join(JoinType.EXISTENCE, left, right, keys, flag);
        assertThat(rewrite(filter(join, flag)).collect(Join.class))
                .extracting(Join::type)
                .containsExactly(JoinType.LEFT_SEMI);
        assertThat(rewrite(filter(join, new Not(flag))).collect(Join.class))
                .extracting(Join::type)
                .containsExactly(JoinType.LEFT_ANTI);
        assertLeavesAlone(filter(join, or(flag, less(a, 1))));
    }
}

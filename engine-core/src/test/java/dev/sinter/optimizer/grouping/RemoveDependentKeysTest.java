package dev.sinter.optimizer.grouping;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.shape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.optimizer.RuleFixture;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemoveDependentKeysTest extends RuleFixture {
    @Override
    protected Rule<LogicalPlan> rule() {
        return new RemoveDependentKeys();
    }

    @Test
    void followsUniqueColumnsAndJoinEqualities() {
        assertThat(shape(rewrite(aggregate(join(JoinType.INNER, left, right, equal(a, key)), List.of(x, a, b)))))
                .contains("Aggregate [a, b], [any_value(x) AS x]");
    }

    @Test
    void keepsKeysThatOnlyMatchedRowsDetermine() {
        assertLeavesAlone(aggregate(left, List.of(a, b)));
        assertLeavesAlone(aggregate(join(JoinType.LEFT_OUTER, left, right, equal(a, key), less(b, 1)), List.of(a, x)));
    }
}

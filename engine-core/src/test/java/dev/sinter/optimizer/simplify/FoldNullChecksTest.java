package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.aggregate;
import static dev.sinter.optimizer.Plans.as;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.join;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.remainder;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.plan.JoinType;
import java.util.List;
import org.junit.jupiter.api.Test;

class FoldNullChecksTest extends ExpressionFixture {
    @Test
    void decidesTestsOfRequiredColumns() {
        assertSimplifies(new IsNull(id), Literal.FALSE);
        assertSimplifies(new Coalesce(List.of(a, id, b)), new Coalesce(List.of(a, id)));
        Alias count = as(Aggregates.count(List.of(id)), "n");
        assertRewrites(
                aggregate(left, List.of(), count),
                aggregate(left, List.of(), count.toAttribute().defineAs(Aggregates.count(List.of()))));
    }

    @Test
    void notInWithoutNullsIsAPlainAntiJoin() {
        assertRewrites(
                join(JoinType.LEFT_ANTI, left, right, or(equal(id, key), new IsNull(equal(id, key)))),
                join(JoinType.LEFT_ANTI, left, right, equal(id, key)));
        assertLeavesAlone(join(JoinType.LEFT_ANTI, left, right, or(equal(id, x), new IsNull(equal(id, x)))));
    }

    @Test
    void keepsTestsOfPaddedOrFailingValues() {
        assertLeavesAlone(filter(join(JoinType.LEFT_OUTER, left, right, equal(a, x)), new IsNull(key)));
        assertKeeps(new IsNull(remainder(id, 0)));
    }
}

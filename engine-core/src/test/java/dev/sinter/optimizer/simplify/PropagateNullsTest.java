package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.in;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.plus;

import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import java.util.List;
import org.junit.jupiter.api.Test;

class PropagateNullsTest extends ExpressionFixture {
    @Test
    void nullOperandsDecideStrictOperations() {
        assertSimplifies(plus(a, NULL), NULL);
        assertSimplifies(less(NULL, a), Literal.nullOf(AtomicType.BOOLEAN));
        assertSimplifies(Comparison.nullSafeEqual(NULL, a), new IsNull(a));
        assertSimplifies(new Coalesce(List.of(NULL, a, NULL)), a);
    }

    @Test
    void nullIsFalseOnlyInConditions() {
        Expression test = or(less(a, 1), less(b, NULL));
        assertRewrites(filter(left, test), filter(left, less(a, 1)));
        assertSimplifies(test, or(less(a, 1), Literal.nullOf(AtomicType.BOOLEAN)));
        assertKeeps(in(a, 1, NULL));
    }
}

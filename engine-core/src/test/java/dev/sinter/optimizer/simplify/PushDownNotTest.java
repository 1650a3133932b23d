package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.and;
import static dev.sinter.optimizer.Plans.in;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;

import dev.sinter.expression.Comparison;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import org.junit.jupiter.api.Test;

class PushDownNotTest extends ExpressionFixture {
    @Test
    void negatesTheTests() {
        assertSimplifies(
                new Not(or(less(a, 1), new IsNull(b))),
                and(new Comparison(Comparison.Operator.GREATER_OR_EQUAL, a, Literal.of(1)), new IsNotNull(b)));
        assertSimplifies(new Not(new Not(in(a, 1, 2))), in(a, 1, 2));
    }

    @Test
    void keepsTestsWithoutAnOpposite() {
        assertKeeps(new Not(Comparison.nullSafeEqual(a, b)));
    }
}

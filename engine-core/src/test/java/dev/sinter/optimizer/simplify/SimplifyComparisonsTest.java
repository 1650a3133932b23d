package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.greater;
import static dev.sinter.optimizer.Plans.in;
import static dev.sinter.optimizer.Plans.less;

import dev.sinter.expression.Comparison;
import dev.sinter.expression.Literal;
import org.junit.jupiter.api.Test;

class SimplifyComparisonsTest extends ExpressionFixture {
    @Test
    void bringsComparisonsIntoOneForm() {
        assertSimplifies(greater(5, a), less(a, 5));
        assertSimplifies(in(a, b), equal(a, b));
        assertSimplifies(equal(less(a, b), Literal.TRUE), less(a, b));
    }

    @Test
    void keepsWhatDependsOnNull() {
        assertKeeps(equal(a, a));
        assertKeeps(Comparison.nullSafeEqual(less(a, b), Literal.TRUE));
    }
}

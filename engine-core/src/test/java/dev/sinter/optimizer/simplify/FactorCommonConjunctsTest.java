package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.and;
import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.greater;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.remainder;

import dev.sinter.expression.Expression;
import org.junit.jupiter.api.Test;

class FactorCommonConjunctsTest extends ExpressionFixture {
    @Test
    void takesOutWhatAllBranchesRequire() {
        assertSimplifies(
                or(and(equal(a, b), less(id, 5)), and(greater(a, 9), equal(b, a))),
                and(equal(a, b), or(less(id, 5), greater(a, 9))));
        assertSimplifies(or(less(a, 1), and(less(b, 1), less(a, 1))), less(a, 1));
    }

    @Test
    void keepsAGuardedConjunctBehindItsGuards() {
        Expression divides = equal(remainder(a, b), 0);
        assertKeeps(or(and(greater(b, 0), divides), and(less(b, 0), divides)));
    }
}

package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.and;
import static dev.sinter.optimizer.Plans.in;
import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.random;

import dev.sinter.expression.And;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimplifyConnectivesTest extends ExpressionFixture {
    @Test
    void dropsLiteralAndRepeatedOperands() {
        assertSimplifies(
                new And(List.of(less(a, 1), Literal.TRUE, and(less(b, 1), less(a, 1)))), and(less(a, 1), less(b, 1)));
        assertSimplifies(or(less(a, 1), Literal.TRUE), Literal.TRUE);
    }

    @Test
    void keepsSeparateDrawsAndUnknownContradictions() {
        assertKeeps(and(less(random(), 5), less(random(), 5)));
        assertKeeps(and(in(a, 1, 2), new Not(in(a, 1, 2))));
    }
}

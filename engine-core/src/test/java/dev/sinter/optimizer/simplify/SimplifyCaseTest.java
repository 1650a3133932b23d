package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.less;
import static dev.sinter.optimizer.Plans.remainder;

import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Literal;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimplifyCaseTest extends ExpressionFixture {
    @Test
    void removesBranchesThatChangeNothing() {
        assertSimplifies(
                new CaseWhen(List.of(less(1, NULL), id, less(a, 1), a, Literal.TRUE, b, remainder(1, 0))),
                CaseWhen.of(less(a, 1), a, b));
        assertSimplifies(CaseWhen.of(less(a, 1), b, b), b);
    }

    @Test
    void keepsBranchesThatHideNullOrCanFail() {
        assertKeeps(CaseWhen.of(less(a, 1), Literal.TRUE, Literal.FALSE));
        assertKeeps(CaseWhen.of(less(remainder(a, b), 1), b, b));
    }
}

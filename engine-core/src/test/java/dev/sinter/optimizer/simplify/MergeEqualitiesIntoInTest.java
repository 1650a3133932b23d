package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.in;
import static dev.sinter.optimizer.Plans.or;
import static dev.sinter.optimizer.Plans.random;

import org.junit.jupiter.api.Test;

class MergeEqualitiesIntoInTest extends ExpressionFixture {
    @Test
    void mergesLookupsOfOneValue() {
        assertSimplifies(or(equal(a, 1), equal(b, 1), in(a, 2, NULL)), or(in(a, 1, 2, NULL), equal(b, 1)));
    }

    @Test
    void keepsSeparateDrawsAndColumns() {
        assertKeeps(or(equal(random(), 1), equal(random(), 2)));
        assertKeeps(or(equal(a, 1), equal(a, b)));
    }
}

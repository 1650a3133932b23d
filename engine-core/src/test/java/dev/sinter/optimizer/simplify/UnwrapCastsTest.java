package dev.sinter.optimizer.simplify;

import static dev.sinter.optimizer.Plans.equal;
import static dev.sinter.optimizer.Plans.filter;
import static dev.sinter.optimizer.Plans.greater;
import static dev.sinter.optimizer.Plans.in;
import static dev.sinter.optimizer.Plans.less;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.cast.Casts;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnwrapCastsTest extends ExpressionFixture {
    private static final double[] NUMBERS = {
        -1e9, -128.5, -128, -2.5, -0.0, 0, 0.1, 2.5, 3, 127, 127.5, 1e300, Double.NaN, Double.NEGATIVE_INFINITY
    };

    @Test
    void comparesInTheColumnsType() {
        assertSimplifies(less(5L, Casts.to(a, AtomicType.LONG)), greater(a, 5));
        assertSimplifies(in(Casts.to(a, AtomicType.LONG), 1L, 1L << 40, 2L), in(a, 1, 2));
        assertRewrites(filter(left, less(Casts.to(a, AtomicType.LONG), 1L << 40)), filter(left, new IsNotNull(a)));
    }

    @Test
    void keepsCastsThatMergeValues() {
        assertKeeps(equal(Casts.to(a, AtomicType.FLOAT), Interpreter.fold(Casts.to(Literal.of(1), AtomicType.FLOAT))));
        assertKeeps(equal(Casts.to(a, AtomicType.STRING), "012"));
    }

    @Test
    void everyOperatorKeepsItsAnswerAtEveryEdge() {
        for (DataType narrow : List.of(AtomicType.BYTE, AtomicType.FLOAT, new DecimalType(4, 1))) {
            for (DataType wide : List.of(AtomicType.DOUBLE, AtomicType.LONG, new DecimalType(30, 3))) {
                Attribute column = new Attribute("c", narrow);
                for (Literal constant : NumberLine.widens(narrow, wide) ? samples(wide) : List.<Literal>of()) {
                    for (Comparison.Operator operator : Comparison.Operator.values()) {
                        assertSameAnswers(column, new Comparison(operator, Casts.to(column, wide), constant));
                    }
                    assertSameAnswers(column, in(Casts.to(column, wide), constant, Literal.nullOf(wide)));
                }
            }
        }
    }

    private void assertSameAnswers(Attribute column, Expression test) {
        Expression unwrapped = simplify(test);
        assertThat(unwrapped.collect(Cast.class)).isEmpty();
        for (Literal value : samples(column.type())) {
            assertThat(Interpreter.fold(unwrapped.substitute(Map.of(column, value))))
                    .as("%s for %s", test, value)
                    .isEqualTo(Interpreter.fold(test.substitute(Map.of(column, value))));
        }
    }

    private static List<Literal> samples(DataType type) {
        List<Literal> samples = new ArrayList<>(List.of(Literal.nullOf(type)));
        for (double number : NUMBERS) {
            if (type.isFloating()
                    || Math.abs(number)
                            <= (type == AtomicType.BYTE || type.equals(new DecimalType(4, 1)) ? 127 : 1e9)) {
                samples.add(Interpreter.fold(Casts.to(Literal.of(number), type)));
            }
        }
        samples.add(Interpreter.fold(Casts.to(Literal.of(-128), type)));
        return samples;
    }
}

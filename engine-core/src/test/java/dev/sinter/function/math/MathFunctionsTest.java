package dev.sinter.function.math;

import static dev.sinter.numeric.Constants.decimal;
import static dev.sinter.numeric.Constants.evaluate;
import static dev.sinter.numeric.Constants.number;
import static dev.sinter.numeric.Constants.once;
import static dev.sinter.numeric.Constants.refusal;
import static dev.sinter.numeric.Constants.rounded;
import static dev.sinter.numeric.Constants.typed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.cast.TypedLiterals;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.FunctionContext;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.numeric.Constants;
import dev.sinter.types.AtomicType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MathFunctionsTest {
    private static Expression call(String name, Expression... arguments) {
        return FunctionRegistry.builtIn().resolve(name, List.of(arguments), new FunctionContext(Constants.UTC));
    }

    @Property(seed = "1", tries = 200)
    void roundingAgreesWithBigDecimal(@ForAll long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 20; i++) {
            Literal value = Constants.randomDecimal(random);
            int scale = random.nextBoolean() ? random.nextInt(-3, 8) : random.nextInt(-45, 45);
            Map.of("round", RoundingMode.HALF_UP, "floor", RoundingMode.FLOOR, "ceil", RoundingMode.CEILING)
                    .forEach((name, mode) -> {
                        Expression result = call(name, value, Literal.of(scale));
                        assertThat(once(result))
                                .as("%s", result)
                                .isEqualTo(rounded(number(value).setScale(scale, mode), result.type()));
                    });
            double real = i % 2 == 0 ? number(value).doubleValue() : random.nextInt() / Math.pow(10, scale + 1);
            assertThat(once(call("round", Literal.of(real), Literal.of(scale))))
                    .as("%s at %d", real, scale)
                    .isEqualTo(""
                            + BigDecimal.valueOf(real)
                                    .setScale(scale, RoundingMode.HALF_UP)
                                    .doubleValue());
        }
    }

    @Property(seed = "2", tries = 1000)
    void positiveRemaindersAgreeWithBigDecimal(@ForAll long seed) {
        Random random = new Random(seed);
        Literal left = Constants.randomDecimal(random);
        Literal right = Constants.randomDecimal(random);
        Expression result = call("pmod", left, right);
        BigDecimal divisor = number(right);
        if (divisor.signum() == 0) {
            assertThat(once(result)).isEqualTo("22012");
        } else {
            BigDecimal remainder = number(left).remainder(divisor);
            BigDecimal expected =
                    remainder.signum() < 0 ? remainder.add(divisor).remainder(divisor) : remainder;
            assertThat(once(result)).isEqualTo(rounded(expected, result.type()));
        }
    }

    @Test
    void roundingLeavesRoomForTheCarry() {
        assertThat(typed(call("round", decimal("9.95"), Literal.of(1)))).isEqualTo("10.0: decimal(3,1)");
        assertThat(typed(call("ceil", decimal("0.01")))).isEqualTo("1: decimal(1,0)");
        assertThat(typed(call("ceil", decimal("3.14"), Literal.of(-3)))).isEqualTo("1000: decimal(4,0)");
        assertThat(typed(call("floor", Literal.of(-0.5)))).isEqualTo("-1: bigint");
        assertThat(typed(call("floor", Literal.of(7)))).isEqualTo("7: bigint");
        assertThat(typed(call("round", Literal.of(-25), Literal.of(-1)))).isEqualTo("-30: int");
        assertThat(typed(call("round", Constants.of("2.5", AtomicType.FLOAT)))).isEqualTo("3.0: float");
        assertThat(evaluate(call("round", Literal.of(Long.MAX_VALUE), Literal.of(-1))))
                .isEqualTo("22003");
        assertThat(evaluate(call("round", Literal.of(5), Literal.of(Integer.MIN_VALUE))))
                .isEqualTo("0");
        assertThat(evaluate(call("round", Literal.of(5), Literal.nullOf(AtomicType.NULL))))
                .isEqualTo("NULL");
        assertThat(refusal(() -> call("ceil", Literal.of(5), Literal.of("1")))).isEqualTo("42K08");
    }

    @Test
    void signsAndLogarithmsAtTheirEdges() {
        assertThat(evaluate(call("abs", Literal.of(Integer.MIN_VALUE)))).isEqualTo("22003");
        assertThat(evaluate(call("abs", decimal("-18446744073709551616")))).isEqualTo("18446744073709551616");
        assertThat(evaluate(call("abs", TypedLiterals.interval("-14 months")))).isEqualTo("1-2");
        assertThat(evaluate(call("sign", TypedLiterals.interval("-14 months")))).isEqualTo("-1.0");
        assertThat(evaluate(call("ln", Literal.of(0)))).isEqualTo("NULL");
        assertThat(evaluate(call("log10", Literal.of(100)))).isEqualTo("2.0");
        assertThat(evaluate(call("sqrt", Literal.of(-1)))).isEqualTo("NaN");
        assertThat(evaluate(call("pmod", Literal.of(-7), Literal.of(-3)))).isEqualTo("-1");
        assertThat(evaluate(call("pmod", Literal.of(-7.5), Literal.of(2)))).isEqualTo("0.5");
    }

    @Test
    void bitwiseOperatorsTakeIntegersOnly() {
        assertThat(typed(call("&", Literal.of(-2), Literal.of(1L << 40 | 3)))).isEqualTo((1L << 40 | 2) + ": bigint");
        assertThat(typed(call("^", Literal.of(6), Literal.of(5)))).isEqualTo("3: int");
        assertThat(typed(call("~", Literal.of(127, AtomicType.BYTE)))).isEqualTo("-128: tinyint");
        assertThat(refusal(() -> call("|", Literal.of(1.0), Literal.of(1)))).isEqualTo("42K09");
    }
}

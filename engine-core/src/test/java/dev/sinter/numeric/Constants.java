package dev.sinter.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Builds constants for tests, and evaluates expressions on them. */
public final class Constants {
    public static final ZoneId UTC = ZoneOffset.UTC;

    /** Enough calls for the interpreter to change from reflection to a method handle. */
    private static final int CALLS = 102;

    private Constants() {}

    /** The value that text casts to. */
    public static Literal of(String text, DataType type) {
        return Interpreter.fold(Casts.to(Literal.of(text), type, UTC));
    }

    public static Literal decimal(String text) {
        return Literal.of(new BigDecimal(text));
    }

    /** A decimal of random type. Short values, extremes and halves are common. */
    public static Literal randomDecimal(Random random) {
        DecimalType type = randomDecimalType(random);
        BigInteger limit =
                BigInteger.TEN.pow(random.nextBoolean() ? type.precision() : random.nextInt(type.precision()));
        BigInteger unscaled = switch (random.nextInt(8)) {
            case 0 -> limit.subtract(BigInteger.ONE);
            case 1 -> limit.shiftRight(1);
            case 2 ->
                BigInteger.ONE
                        .shiftLeft(63 + random.nextInt(2))
                        .subtract(BigInteger.valueOf(random.nextInt(2)))
                        .mod(limit);
            default -> new BigInteger(130, random).mod(limit);
        };
        return new Literal(new Value().setUnscaled(random.nextBoolean() ? unscaled : unscaled.negate()), type);
    }

    public static DecimalType randomDecimalType(Random random) {
        int precision = random.nextInt(5) == 0 ? 38 : 1 + random.nextInt(random.nextBoolean() ? 38 : 19);
        return new DecimalType(precision, random.nextInt(precision + 1));
    }

    public static BigDecimal number(Literal decimal) {
        return decimal.value().decimal((DecimalType) decimal.type());
    }

    /** What {@link #once} gives for a result that should be this number rounded to a type. */
    public static String rounded(BigDecimal exact, DataType type) {
        DecimalType decimal = (DecimalType) type;
        BigDecimal result = exact.setScale(decimal.scale(), RoundingMode.HALF_UP);
        return result.precision() > decimal.precision() ? "22003" : result.toPlainString();
    }

    /** The printed value, or the SQLSTATE of a failure, which the expression must have declared possible. */
    public static String once(Expression expression) {
        return outcome(expression, new Interpreter(List.of()).bind(expression));
    }

    /** As {@link #once}, checking that both ways of calling a method agree. */
    public static String evaluate(Expression expression) {
        Evaluator evaluator = new Interpreter(List.of()).bind(expression);
        String first = outcome(expression, evaluator);
        for (int i = 0; i < CALLS; i++) {
            assertThat(outcome(expression, evaluator)).as("%s", expression).isEqualTo(first);
        }
        return first;
    }

    /** The value and the type, as in {@code 3: int}. */
    public static String typed(Expression expression) {
        return evaluate(expression) + ": " + expression.type().sql();
    }

    /** The SQLSTATE with which building an expression fails. */
    public static String refusal(Supplier<Expression> build) {
        try {
            return "accepted as " + build.get();
        } catch (SinterException e) {
            return e.sqlState();
        }
    }

    private static String outcome(Expression expression, Evaluator evaluator) {
        try {
            Value value = evaluator.evaluate(new Value[0]);
            return value.isNull ? "NULL" : ValueText.of(value, expression.type(), UTC);
        } catch (SinterException e) {
            assertThat(expression.canFail())
                    .as("%s can fail: %s", expression, e)
                    .isTrue();
            return e.sqlState();
        }
    }
}

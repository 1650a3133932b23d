package dev.sinter.function.math;

import dev.sinter.arithmetic.Divisors;
import dev.sinter.arithmetic.Operators;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Arithmetic.Operator;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Try;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** Arithmetic that gives NULL for overflow and for division by zero. */
public final class TryArithmetic {
    public static final String NAMES = "try_add try_subtract try_multiply try_divide try_mod";

    private TryArithmetic() {}

    @SqlFunction(
            names = "try_add",
            takes = "any, any",
            returns = "as for +",
            description = "The sum, or NULL if it overflows.",
            example = "try_add(2147483647, 1) => NULL")
    public static Expression add(Arguments call) {
        return attempt(call, Operator.ADD);
    }

    @SqlFunction(
            names = "try_subtract",
            takes = "any, any",
            returns = "as for -",
            description = "The difference, or NULL if it overflows.",
            example = "try_subtract(7, 2) => 5")
    public static Expression subtract(Arguments call) {
        return attempt(call, Operator.SUBTRACT);
    }

    @SqlFunction(
            names = "try_multiply",
            takes = "any, any",
            returns = "as for *",
            description = "The product, or NULL if it overflows.",
            example = "try_multiply(65536, 65536) => NULL")
    public static Expression multiply(Arguments call) {
        return attempt(call, Operator.MULTIPLY);
    }

    @SqlFunction(
            names = "try_divide",
            takes = "any, any",
            returns = "as for /",
            description = "The quotient, or NULL if the divisor is zero or the result overflows.",
            example = "try_divide(7, 0) => NULL")
    public static Expression divide(Arguments call) {
        return attempt(call, Operator.DIVIDE);
    }

    @SqlFunction(
            names = "try_mod",
            takes = "any, any",
            returns = "numeric",
            description = "The remainder of a division, or NULL if the divisor is zero.",
            example = "try_mod(7, 0) => NULL")
    public static Expression mod(Arguments call) {
        return attempt(call, Operator.REMAINDER);
    }

    private static Expression attempt(Arguments call, Operator operator) {
        Expression plain = Operators.checked(operator, call.get(0), call.get(1), call.dialect());
        if (plain instanceof Arithmetic arithmetic) {
            plain = withoutExceptions(arithmetic);
        }
        return Try.over(call.name(), plain, call.list());
    }

    /** The usual failures are tested for, which is far cheaper than catching them. */
    private static Expression withoutExceptions(Arithmetic plain) {
        Operator operator = plain.operator();
        Expression right = plain.right();
        if (operator == Operator.DIVIDE || operator == Operator.REMAINDER) {
            return plain.withChildren(List.of(plain.left(), Divisors.unlessZero(right)));
        }
        if (!plain.type().isIntegral()) {
            return plain;
        }
        String name = operator == Operator.ADD ? "sum" : operator == Operator.SUBTRACT ? "difference" : "product";
        return Call.of(method(name, Domain.of(plain.type()).max()), plain.type(), plain.left(), right);
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(TryArithmetic.class, name, prepared);
    }

    @Scalar(returnsNull = true)
    public static void sum(long left, long right, long max, Value out) {
        long result = left + right;
        store(result, ((left ^ result) & (right ^ result)) < 0, max, out);
    }

    @Scalar(returnsNull = true)
    public static void difference(long left, long right, long max, Value out) {
        long result = left - right;
        store(result, ((left ^ right) & (left ^ result)) < 0, max, out);
    }

    @Scalar(returnsNull = true)
    public static void product(long left, long right, long max, Value out) {
        long result = left * right;
        store(result, Math.multiplyHigh(left, right) != result >> 63, max, out);
    }

    private static void store(long result, boolean wrapped, long max, Value out) {
        out.low = result;
        out.isNull = wrapped || result > max || result < ~max;
    }
}

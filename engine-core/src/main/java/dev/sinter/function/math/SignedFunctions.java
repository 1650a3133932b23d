package dev.sinter.function.math;

import dev.sinter.arithmetic.Divisors;
import dev.sinter.arithmetic.Operators;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Arithmetic.Operator;
import dev.sinter.expression.ArithmeticRules;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.FloatArithmetic;
import dev.sinter.numeric.IntegerArithmetic;
import dev.sinter.numeric.IntervalArithmetic;
import dev.sinter.numeric.NumericErrors;
import dev.sinter.numeric.Scaling;
import dev.sinter.numeric.WideArithmetic;
import dev.sinter.numeric.WrappingArithmetic;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** The functions of a number's sign, and remainders. */
public final class SignedFunctions {
    public static final String NAMES = "abs sign signum negative positive mod pmod";

    private SignedFunctions() {}

    @SqlFunction(
            names = "abs",
            takes = "numeric|day-time|year-month",
            returns = "same",
            description = "A number or an interval without its sign.",
            example = "abs(-7) => 7")
    public static Expression abs(Arguments call) {
        DataType type = call.type(0);
        Implementation method = Coercion.isInterval(type)
                ? Implementation.of(
                        IntervalArithmetic.class, "abs", Domain.of(type).max())
                : switch (type.layout()) {
                    case INT -> method("absInt", (int) Domain.of(type).min(), type);
                    case LONG -> method("absLong").safeIf(type instanceof DecimalType);
                    case FLOAT -> method("absFloat");
                    case DOUBLE -> method("absDouble");
                    default -> method("absWide");
                };
        if (type.isIntegral() && !call.failsOnError()) {
            method = Implementation.of(WrappingArithmetic.class, "abs", WrappingArithmetic.spareBits(type));
        }
        return new Operation(call.name(), Notation.CALL, method, Bounds.Derived.MAGNITUDE).call(type, call.get(0));
    }

    @SqlFunction(
            names = "sign signum",
            takes = "double|day-time|year-month",
            returns = "double",
            nullable = true,
            description = "-1, 0 or 1, as a number or an interval is negative, zero or positive.",
            example = "sign(-7) => -1.0")
    public static Expression sign(Arguments call) {
        String name = call.name().equals("signum") ? "SIGNUM" : call.name();
        Implementation method = method(call.type(0) == AtomicType.DOUBLE ? "signOfDouble" : "signOfInterval");
        return Operation.call(name, Notation.CALL, method, AtomicType.DOUBLE, call.get(0));
    }

    @SqlFunction(
            names = "negative",
            takes = "numeric|day-time|year-month",
            returns = "same",
            description = "A number or an interval with the opposite sign.",
            example = "negative(7) => -7")
    public static Expression negative(Arguments call) {
        return new Operation(
                        call.name(),
                        Notation.CALL,
                        Operators.negation(call.type(0), call.dialect()),
                        Bounds.Derived.NEGATION)
                .call(call.type(0), call.get(0));
    }

    @SqlFunction(
            names = "positive",
            takes = "numeric|day-time|year-month",
            returns = "same",
            description = "A number or an interval, unchanged.",
            example = "positive(-7) => -7")
    public static Expression positive(Arguments call) {
        return call.call(call.type(0), CastRules.identity(call.type(0)));
    }

    @SqlFunction(
            names = "mod",
            takes = "any, any",
            returns = "numeric",
            description = "The remainder of a division, with the sign of the dividend.",
            example = "mod(-7, 3) => -1")
    public static Expression mod(Arguments call) {
        return Operators.arithmetic(Operator.REMAINDER, call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "pmod",
            takes = "any, any",
            returns = "numeric",
            nullable = true,
            description = "The remainder of a division, which is not negative if the divisor is positive.",
            example = "pmod(-7, 3) => 2")
    public static Expression pmod(Arguments call) {
        List<Expression> operands = Operators.numbers(Operator.REMAINDER, call.get(0), call.get(1), call.dialect());
        Expression left = operands.get(0);
        Expression right = operands.get(1);
        DataType type = ArithmeticRules.resultType(Operator.REMAINDER, left.type(), right.type());
        if (type instanceof DecimalType result) {
            DecimalType a = new DecimalType(DecimalType.MAX_PRECISION, Domains.scaleOf(left.type()));
            DecimalType b = new DecimalType(DecimalType.MAX_PRECISION, Domains.scaleOf(right.type()));
            Scaling scaling = ArithmeticRules.scaling(Operator.REMAINDER, a, b, result);
            Implementation method = Implementation.of(WideArithmetic.class, "positiveRemainder", scaling);
            Expression divisor = Casts.to(right, b);
            return call.failsOnError()
                    ? call.call(type, method, List.of(Casts.to(left, a), divisor))
                    : call.call(type, method.orNull(), List.of(Casts.to(left, a), Divisors.unlessZero(divisor)));
        }
        Implementation method = method(
                switch (type.layout()) {
                    case INT -> "pmodInt";
                    case LONG -> "pmodLong";
                    case FLOAT -> "pmodFloat";
                    default -> "pmodDouble";
                });
        Implementation proven = method.safeIf(!call.failsOnError() || ArithmeticRules.isNonZeroLiteral(right));
        return new Operation(call.name(), Notation.CALL, proven, Bounds.Derived.POSITIVE_REMAINDER)
                .call(type, left, call.failsOnError() ? right : Divisors.unlessZero(right));
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(SignedFunctions.class, name, prepared);
    }

    @Scalar(canFail = true)
    public static int absInt(int value, int min, DataType type) {
        if (value == min) {
            throw NumericErrors.overflow("abs", value, type);
        }
        return Math.abs(value);
    }

    @Scalar(canFail = true)
    public static long absLong(long value) {
        if (value == Long.MIN_VALUE) {
            throw NumericErrors.overflow("abs", value, AtomicType.LONG);
        }
        return Math.abs(value);
    }

    @Scalar
    public static float absFloat(float value) {
        return Math.abs(value);
    }

    @Scalar
    public static double absDouble(double value) {
        return Math.abs(value);
    }

    @Scalar
    public static void absWide(long high, long low, Value out) {
        out.high = high < 0 ? Decimals.negatedHigh(high, low) : high;
        out.low = high < 0 ? -low : low;
    }

    @Scalar
    public static double signOfDouble(double value) {
        return Math.signum(value);
    }

    @Scalar
    public static double signOfInterval(long interval) {
        return Long.signum(interval);
    }

    @Scalar(canFail = true, inlinesLiteral = true)
    public static int pmodInt(int left, int right) {
        int remainder = IntegerArithmetic.remainderInt(left, right);
        return remainder < 0 && right > 0 ? remainder + right : remainder;
    }

    @Scalar(canFail = true, inlinesLiteral = true)
    public static long pmodLong(long left, long right) {
        long remainder = IntegerArithmetic.remainderLong(left, right);
        return remainder < 0 && right > 0 ? remainder + right : remainder;
    }

    @Scalar(canFail = true)
    public static float pmodFloat(float left, float right) {
        float remainder = FloatArithmetic.remainderFloat(left, right);
        return remainder < 0 ? (remainder + right) % right : remainder;
    }

    @Scalar(canFail = true)
    public static double pmodDouble(double left, double right) {
        double remainder = FloatArithmetic.remainderDouble(left, right);
        return remainder < 0 ? (remainder + right) % right : remainder;
    }
}

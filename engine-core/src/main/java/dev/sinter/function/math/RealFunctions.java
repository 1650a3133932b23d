package dev.sinter.function.math;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Locale;

/** Roots, powers and logarithms. They use {@link StrictMath}, as Spark does, so every JVM gives the same bits. */
public final class RealFunctions {
    public static final String NAMES = "sqrt pow power exp ln log10";

    private RealFunctions() {}

    @SqlFunction(
            names = "sqrt",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The square root, or NaN for a negative number.",
            example = "sqrt(16) => 4.0")
    public static Expression sqrt(Arguments call) {
        return real(call, "squareRoot");
    }

    @SqlFunction(
            names = "pow power",
            takes = "double, double",
            returns = "double",
            description = "The first number to the power of the second.",
            example = "pow(2, 10) => 1024.0")
    public static Expression pow(Arguments call) {
        return real(call, "power");
    }

    @SqlFunction(
            names = "exp",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "e to the power of a number.",
            example = "exp(0) => 1.0")
    public static Expression exp(Arguments call) {
        return real(call, "exponential");
    }

    @SqlFunction(
            names = "ln",
            takes = "double",
            returns = "double",
            description = "The natural logarithm, or NULL unless the number is positive.",
            example = "ln(1) => 0.0")
    public static Expression ln(Arguments call) {
        return real(call, "naturalLogarithm");
    }

    @SqlFunction(
            names = "log10",
            takes = "double",
            returns = "double",
            description = "The logarithm in base 10, or NULL unless the number is positive.",
            example = "log10(1000) => 3.0")
    public static Expression log10(Arguments call) {
        return real(call, "commonLogarithm");
    }

    /** Spark names the columns of most of these in upper case. */
    private static Expression real(Arguments call, String method) {
        boolean lower = call.name().equals("pow") || call.name().equals("ln");
        String name = lower ? call.name() : call.name().toUpperCase(Locale.ROOT);
        Implementation implementation = Implementation.of(RealFunctions.class, method);
        return new Call(
                new Operation(name, Notation.CALL, implementation, Bounds.Derived.NONE),
                call.list(),
                AtomicType.DOUBLE);
    }

    @Scalar
    public static double squareRoot(double value) {
        return Math.sqrt(value);
    }

    @Scalar
    public static double power(double base, double exponent) {
        return StrictMath.pow(base, exponent);
    }

    @Scalar
    public static double exponential(double value) {
        return StrictMath.exp(value);
    }

    @Scalar(returnsNull = true)
    public static double naturalLogarithm(double value, Value out) {
        out.isNull = value <= 0;
        return StrictMath.log(value);
    }

    @Scalar(returnsNull = true)
    public static double commonLogarithm(double value, Value out) {
        out.isNull = value <= 0;
        return StrictMath.log10(value);
    }
}

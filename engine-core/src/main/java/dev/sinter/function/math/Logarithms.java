package dev.sinter.function.math;

import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** The less common logarithms and roots. The others are in {@link RealFunctions}. */
public final class Logarithms {
    public static final String NAMES = "e expm1 cbrt log log2 log1p";

    private static final double LOG_TWO = StrictMath.log(2);

    private Logarithms() {}

    @SqlFunction(
            names = "e",
            takes = "",
            returns = "double",
            description = "Euler's number.",
            example = "e() => 2.718281828459045")
    @Scalar
    public static double e() {
        return Math.E;
    }

    @SqlFunction(
            names = "expm1",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "exp(x) - 1, accurate also near zero.",
            example = "expm1(0) => 0.0")
    @Scalar
    public static double expm1(double value) {
        return StrictMath.expm1(value);
    }

    @SqlFunction(
            names = "cbrt",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The cube root.",
            example = "cbrt(-8) => -2.0")
    @Scalar
    public static double cbrt(double value) {
        return Math.cbrt(value);
    }

    @SqlFunction(
            names = "log",
            takes = "double",
            returns = "double",
            description =
                    "The logarithm of the last argument in the base of the first, or in base e. NULL unless all are positive.",
            example = "log(2, 8) => 3.0")
    @Scalar(returnsNull = true)
    public static double natural(double value, Value out) {
        out.isNull = value <= 0;
        return StrictMath.log(value);
    }

    @SqlFunction(names = "log", takes = "double, double", returns = "double")
    @Scalar(returnsNull = true)
    public static double inBase(double base, double value, Value out) {
        out.isNull = base <= 0 || value <= 0;
        return StrictMath.log(value) / StrictMath.log(base);
    }

    @SqlFunction(
            names = "log2",
            takes = "double",
            returns = "double",
            description = "The logarithm in base 2, or NULL unless the number is positive.",
            example = "log2(8) => 3.0")
    @Scalar(returnsNull = true)
    public static double log2(double value, Value out) {
        out.isNull = value <= 0;
        return StrictMath.log(value) / LOG_TWO;
    }

    @SqlFunction(
            names = "log1p",
            takes = "double",
            returns = "double",
            description = "ln(1 + x), accurate also near zero. NULL unless x is above -1.",
            example = "log1p(0) => 0.0")
    @Scalar(returnsNull = true)
    public static double log1p(double value, Value out) {
        out.isNull = value <= -1;
        return StrictMath.log1p(value);
    }
}

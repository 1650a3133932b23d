package dev.sinter.function.math;

import dev.sinter.function.SqlFunction;
import dev.sinter.vector.Scalar;

/** Circular and hyperbolic functions. Angles are in radians. */
public final class Trigonometry {
    public static final String NAMES =
            "pi sin cos tan cot sec csc asin acos atan atan2 hypot degrees radians sinh cosh tanh asinh acosh atanh";

    /** Beyond this, adding 1 to a square changes nothing. */
    private static final double HUGE = 0x1p28;

    private static final double LOG_TWO = StrictMath.log(2);

    private Trigonometry() {}

    @SqlFunction(
            names = "pi",
            takes = "",
            returns = "double",
            description = "The number pi.",
            example = "pi() => 3.141592653589793")
    @Scalar
    public static double pi() {
        return Math.PI;
    }

    @SqlFunction(
            names = "sin",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The sine.",
            example = "sin(0) => 0.0")
    @Scalar
    public static double sin(double value) {
        return Math.sin(value);
    }

    @SqlFunction(
            names = "cos",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The cosine.",
            example = "cos(0) => 1.0")
    @Scalar
    public static double cos(double value) {
        return Math.cos(value);
    }

    @SqlFunction(
            names = "tan",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The tangent.",
            example = "tan(0) => 0.0")
    @Scalar
    public static double tan(double value) {
        return Math.tan(value);
    }

    @SqlFunction(
            names = "cot",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The cotangent.",
            example = "cot(0) => Infinity")
    @Scalar
    public static double cot(double value) {
        return 1 / Math.tan(value);
    }

    @SqlFunction(
            names = "sec",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The secant.",
            example = "sec(0) => 1.0")
    @Scalar
    public static double sec(double value) {
        return 1 / Math.cos(value);
    }

    @SqlFunction(
            names = "csc",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The cosecant.",
            example = "csc(0) => Infinity")
    @Scalar
    public static double csc(double value) {
        return 1 / Math.sin(value);
    }

    @SqlFunction(
            names = "asin",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The angle with this sine, or NaN if there is none.",
            example = "asin(1) => 1.5707963267948966")
    @Scalar
    public static double asin(double value) {
        return Math.asin(value);
    }

    @SqlFunction(
            names = "acos",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The angle with this cosine, or NaN if there is none.",
            example = "acos(1) => 0.0")
    @Scalar
    public static double acos(double value) {
        return Math.acos(value);
    }

    @SqlFunction(
            names = "atan",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The angle with this tangent.",
            example = "atan(1) => 0.7853981633974483")
    @Scalar
    public static double atan(double value) {
        return Math.atan(value);
    }

    @SqlFunction(
            names = "atan2",
            takes = "double, double",
            returns = "double",
            description = "The angle from the x axis to the point with these y and x coordinates.",
            example = "atan2(0, -1) => 3.141592653589793")
    @Scalar
    public static double atan2(double y, double x) {
        // Adding zero turns -0.0 into 0.0.
        return Math.atan2(y + 0.0, x + 0.0);
    }

    @SqlFunction(
            names = "hypot",
            takes = "double, double",
            returns = "double",
            description = "The hypotenuse of a right triangle with these legs.",
            example = "hypot(5, 12) => 13.0")
    @Scalar
    public static double hypot(double x, double y) {
        return Math.hypot(x, y);
    }

    @SqlFunction(
            names = "degrees",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "An angle in radians as degrees.",
            example = "degrees(pi()) => 180.0")
    @Scalar
    public static double degrees(double value) {
        return Math.toDegrees(value);
    }

    @SqlFunction(
            names = "radians",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "An angle in degrees as radians.",
            example = "radians(90) => 1.5707963267948966")
    @Scalar
    public static double radians(double value) {
        return Math.toRadians(value);
    }

    @SqlFunction(
            names = "sinh",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The hyperbolic sine.",
            example = "sinh(0) => 0.0")
    @Scalar
    public static double sinh(double value) {
        return Math.sinh(value);
    }

    @SqlFunction(
            names = "cosh",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The hyperbolic cosine.",
            example = "cosh(0) => 1.0")
    @Scalar
    public static double cosh(double value) {
        return Math.cosh(value);
    }

    @SqlFunction(
            names = "tanh",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The hyperbolic tangent.",
            example = "tanh(100) => 1.0")
    @Scalar
    public static double tanh(double value) {
        return Math.tanh(value);
    }

    @SqlFunction(
            names = "asinh",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The inverse hyperbolic sine.",
            example = "asinh(0) => 0.0")
    @Scalar
    public static double asinh(double value) {
        double size = Math.abs(value);
        double square = size * size;
        double result;
        if (size < 1 / HUGE) {
            result = size;
        } else if (size > HUGE) {
            result = StrictMath.log(size) + LOG_TWO;
        } else if (size > 2) {
            result = StrictMath.log(2 * size + 1 / (Math.sqrt(square + 1) + size));
        } else {
            result = StrictMath.log1p(size + square / (1 + Math.sqrt(1 + square)));
        }
        return Math.copySign(result, value);
    }

    @SqlFunction(
            names = "acosh",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The inverse hyperbolic cosine, or NaN below 1.",
            example = "acosh(1) => 0.0")
    @Scalar
    public static double acosh(double value) {
        if (value >= HUGE) {
            return StrictMath.log(value) + LOG_TWO;
        }
        if (value > 2) {
            return StrictMath.log(2 * value - 1 / (value + Math.sqrt(value * value - 1)));
        }
        double excess = value - 1;
        return value < 1 ? Double.NaN : StrictMath.log1p(excess + Math.sqrt(2 * excess + excess * excess));
    }

    @SqlFunction(
            names = "atanh",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The inverse hyperbolic tangent, or NaN beyond -1 and 1.",
            example = "atanh(1) => Infinity")
    @Scalar
    public static double atanh(double value) {
        return 0.5 * (StrictMath.log1p(value) - StrictMath.log1p(-value));
    }
}

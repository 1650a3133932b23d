package dev.sinter.function.math;

import dev.sinter.SinterException;
import dev.sinter.cast.CastRules;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.operation.Bounds;
import dev.sinter.expression.operation.Operation;
import dev.sinter.expression.operation.Operation.Notation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.numeric.DecimalFloats;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.NumericErrors;
import dev.sinter.numeric.WrappingArithmetic;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** The functions that round a number to so many digits after the point, or before it if that number is negative. */
public final class Rounding {
    public static final String NAMES = "round bround rint floor ceil ceiling";

    /** Any scale beyond this one rounds every double as this one does. */
    private static final int EXTREME_SCALE = 400;

    private Rounding() {}

    @SqlFunction(
            names = "round",
            takes = "numeric, int = 0",
            returns = "numeric",
            nullable = true,
            description = "The nearest number with so many digits after the point. A half goes away from zero.",
            example = "round(2.675, 2) => 2.68")
    public static Expression round(Arguments call) {
        return nearest(call, RoundingMode.HALF_UP);
    }

    @SqlFunction(
            names = "bround",
            takes = "numeric, int = 0",
            returns = "numeric",
            nullable = true,
            description = "The nearest number with so many digits after the point. A half goes to the even digit.",
            example = "bround(2.665, 2) => 2.66")
    public static Expression bround(Arguments call) {
        return nearest(call, RoundingMode.HALF_EVEN);
    }

    @SqlFunction(
            names = "rint",
            takes = "double",
            returns = "double",
            nullable = true,
            description = "The nearest whole number. A half goes to the even one.",
            example = "rint(2.5) => 2.0")
    @Scalar
    public static double rint(double value) {
        return Math.rint(value);
    }

    private static Expression nearest(Arguments call, RoundingMode mode) {
        DataType type = call.type(0);
        Literal digits = call.constant(1);
        int scale = scaleOf(digits);
        Expression value = digits.isNull() ? Literal.nullOf(type) : call.get(0);
        if (type instanceof DecimalType decimal) {
            return decimal(call.name(), List.of(value, digits), decimal, scale, mode);
        }
        Implementation method;
        if (type.isFloating()) {
            method = Implementation.of(
                    Rounding.class, type == AtomicType.FLOAT ? "roundFloat" : "roundDouble", scale, mode);
        } else {
            method = scale >= 0
                    ? CastRules.identity(type)
                    : !call.failsOnError()
                            ? Implementation.of(
                                    Rounding.class, "roundWrapping", -scale, mode, WrappingArithmetic.spareBits(type))
                            : Implementation.of(
                                    Rounding.class,
                                    "roundInteger",
                                    -scale,
                                    mode,
                                    Domain.of(type).max(),
                                    type);
        }
        return call.call(type, method, List.of(value, digits));
    }

    @SqlFunction(
            names = "floor",
            takes = "numeric, any?",
            returns = "numeric",
            nullable = true,
            description = "The greatest integer, or number with so many digits after the point, that is not greater.",
            example = "floor(-2.5) => -3")
    public static Expression floor(Arguments call) {
        return directed(call, RoundingMode.FLOOR);
    }

    @SqlFunction(
            names = "ceil ceiling",
            takes = "numeric, any?",
            returns = "numeric",
            nullable = true,
            description = "The least integer, or number with so many digits after the point, that is not less.",
            example = "ceil(2.41, 1) => 2.5")
    public static Expression ceil(Arguments call) {
        return directed(call, RoundingMode.CEILING);
    }

    private static Expression directed(Arguments call, RoundingMode mode) {
        DataType type = call.type(0);
        if (call.size() == 2) {
            if (call.type(1) != AtomicType.INT
                    || !call.get(1).foldable()
                    || call.constant(1).isNull()) {
                throw new SinterException("42K08", "The scale in " + call.name() + " must be a constant int")
                        .named("NON_FOLDABLE_ARGUMENT");
            }
            DecimalType decimal = type == AtomicType.DOUBLE
                    ? new DecimalType(30, 15)
                    : type == AtomicType.FLOAT ? new DecimalType(14, 7) : Coercion.asDecimal(type);
            Literal digits = call.constant(1);
            return decimal(call.name(), List.of(call.cast(0, decimal), digits), decimal, scaleOf(digits), mode);
        }
        String name = call.name().equals("ceiling") ? call.name() : call.name().toUpperCase(Locale.ROOT);
        if (type instanceof DecimalType decimal) {
            return decimal.scale() == 0
                    ? Operation.call(name, Notation.CALL, CastRules.identity(type), type, call.get(0))
                    : decimal(name, call.list(), decimal, 0, mode);
        }
        Implementation method = type.isIntegral()
                ? CastRules.identity(AtomicType.LONG)
                : Implementation.of(
                        Rounding.class,
                        (mode == RoundingMode.FLOOR ? "floor" : "ceil")
                                + (call.failsOnError() ? "Double" : "Saturating"));
        Bounds bounds = type.isIntegral() ? new Bounds.Raised(0) : Bounds.Derived.NONE;
        return new Operation(name, Notation.CALL, method, bounds).call(AtomicType.LONG, call.get(0));
    }

    private static int scaleOf(Literal digits) {
        return digits.isNull() ? 0 : (int) Math.max(-EXTREME_SCALE, Math.min(digits.value().low, EXTREME_SCALE));
    }

    private static Call decimal(
            String name, List<Expression> arguments, DecimalType from, int scale, RoundingMode mode) {
        int kept = Math.max(0, Math.min(scale, from.scale()));
        // One more digit before the point takes the carry, as from 9.9 to 10.
        int digits = Math.max(from.precision() - from.scale(), -scale) + 1 + kept;
        DecimalType to = new DecimalType(Math.min(digits, DecimalType.MAX_PRECISION), kept);
        int raise = Math.min(Math.max(0, -scale), DecimalType.MAX_PRECISION + 1);
        int drop = from.scale() - kept + raise;
        Implementation method = Implementation.of(
                        Rounding.class,
                        from.layout() == Layout.WIDE ? "roundWide" : "roundDecimal",
                        drop,
                        mode,
                        raise,
                        to)
                .safeIf(drop == 0 || digits <= DecimalType.MAX_PRECISION);
        return new Call(new Operation(name, Notation.CALL, method, Bounds.Derived.NONE), arguments, to);
    }

    @Scalar(canFail = true)
    public static void roundDecimal(long unscaled, int drop, RoundingMode mode, int raise, DecimalType to, Value out) {
        roundWide(unscaled >> 63, unscaled, drop, mode, raise, to, out);
    }

    @Scalar(canFail = true)
    public static void roundWide(
            long high, long low, int drop, RoundingMode mode, int raise, DecimalType to, Value out) {
        if (!rescale(high, low, drop, mode, raise, to.precision(), out)) {
            throw NumericErrors.overflow("the rounded number", to);
        }
    }

    /** A half that would go up to an odd digit is first moved one unit toward zero, which changes no other result. */
    private static boolean rescale(
            long high, long low, int drop, RoundingMode mode, int raise, int precision, Value out) {
        if (mode != RoundingMode.HALF_EVEN) {
            return Decimals.rescale(high, low, drop, mode, raise, precision, out);
        }
        Decimals.rescale(high, low, drop, RoundingMode.HALF_UP, 0, DecimalType.MAX_PRECISION, out);
        long step = drop == 0 || (out.low & 1) == 0 ? 0 : high < 0 ? 1 : -1;
        long movedHigh = Decimals.sumHigh(high, low, step >> 63, step);
        return Decimals.rescale(movedHigh, low + step, drop, RoundingMode.HALF_UP, raise, precision, out);
    }

    @Scalar(canFail = true)
    public static void roundInteger(long value, int zeros, RoundingMode mode, long max, DataType type, Value out) {
        rescale(value >> 63, value, zeros, mode, zeros, DecimalType.MAX_PRECISION, out);
        if (!Decimals.isLong(out.high, out.low) || out.low > max || out.low < ~max) {
            throw NumericErrors.overflow("round", value, type);
        }
    }

    @Scalar
    public static void roundWrapping(long value, int zeros, RoundingMode mode, int spare, Value out) {
        rescale(value >> 63, value, zeros, mode, zeros, DecimalType.MAX_PRECISION, out);
        out.low = WrappingArithmetic.wrap(out.low, spare);
    }

    @Scalar
    public static float roundFloat(float value, int scale, RoundingMode mode) {
        return (float) roundDouble(value, scale, mode);
    }

    @Scalar
    public static double roundDouble(double value, int scale, RoundingMode mode) {
        long magnitude = DecimalFloats.roundMagnitude(value, scale);
        if (mode == RoundingMode.HALF_EVEN
                && magnitude % 2 == 1
                && DecimalFloats.toDouble(magnitude * 10 - 5, scale + 1) == Math.abs(value)) {
            magnitude--;
        }
        return magnitude >= 0
                ? DecimalFloats.toDouble(value < 0 ? -magnitude : magnitude, scale)
                : roundAnyDouble(value, scale, mode);
    }

    private static double roundAnyDouble(double value, int scale, RoundingMode mode) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).setScale(scale, mode).doubleValue()
                : value;
    }

    @Scalar(canFail = true)
    public static long floorDouble(double value) {
        return toLong(Math.floor(value));
    }

    @Scalar(canFail = true)
    public static long ceilDouble(double value) {
        return toLong(Math.ceil(value));
    }

    @Scalar
    public static long floorSaturating(double value) {
        return (long) Math.floor(value);
    }

    @Scalar
    public static long ceilSaturating(double value) {
        return (long) Math.ceil(value);
    }

    /** As in Spark, NaN gives 0. */
    private static long toLong(double whole) {
        if (whole >= 0x1p63 || whole < -0x1p63) {
            throw NumericErrors.overflow(Double.toString(whole), AtomicType.LONG);
        }
        return (long) whole;
    }
}

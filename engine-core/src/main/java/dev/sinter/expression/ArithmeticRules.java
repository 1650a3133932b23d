package dev.sinter.expression;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Arithmetic.Operator;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.FloatArithmetic;
import dev.sinter.numeric.IntegerArithmetic;
import dev.sinter.numeric.Scaling;
import dev.sinter.numeric.WideArithmetic;
import dev.sinter.numeric.WideOperands;
import dev.sinter.numeric.WrappingArithmetic;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.util.Locale;

/** The result type and the method of each {@link Arithmetic} operator. */
public final class ArithmeticRules {
    /** When a result needs more than 38 digits its fraction shrinks, but not below this many. */
    private static final int MINIMUM_ADJUSTED_SCALE = 6;

    private ArithmeticRules() {}

    public static DataType resultType(Operator operator, DataType left, DataType right) {
        return resultType(operator, left, right, false);
    }

    /** With {@code keepsScale}, a decimal that needs more than 38 digits gives up whole digits and not its fraction. */
    public static DataType resultType(Operator operator, DataType left, DataType right, boolean keepsScale) {
        if (operator == Operator.INTEGRAL_DIVIDE) {
            return AtomicType.LONG;
        }
        if (!(left instanceof DecimalType a && right instanceof DecimalType b)) {
            return left;
        }
        int whole = wholeDigits(operator, a, b);
        int scale = switch (operator) {
            case MULTIPLY -> a.scale() + b.scale();
            case DIVIDE -> Math.max(MINIMUM_ADJUSTED_SCALE, a.scale() + b.precision() + 1);
            default -> Math.max(a.scale(), b.scale());
        };
        if (whole + scale <= DecimalType.MAX_PRECISION) {
            return new DecimalType(whole + scale, scale);
        }
        if (keepsScale) {
            return withScaleKept(operator, whole, scale);
        }
        int adjusted = Math.max(DecimalType.MAX_PRECISION - whole, Math.min(scale, MINIMUM_ADJUSTED_SCALE));
        return new DecimalType(DecimalType.MAX_PRECISION, adjusted);
    }

    /** A quotient's fraction has no end, so it gives up half of the digits that are too many. */
    private static DecimalType withScaleKept(Operator operator, int whole, int scale) {
        int most = DecimalType.MAX_PRECISION;
        int kept = Math.min(scale, most);
        if (operator != Operator.DIVIDE) {
            return new DecimalType(most, kept);
        }
        int excess = Math.min(whole, most) + kept - most;
        return new DecimalType(most, excess > 0 ? kept - excess / 2 - 1 : kept);
    }

    /** The digits before the point that hold every result. */
    private static int wholeDigits(Operator operator, DecimalType left, DecimalType right) {
        int a = left.precision() - left.scale();
        int b = right.precision() - right.scale();
        return switch (operator) {
            case ADD, SUBTRACT -> Math.max(a, b) + 1;
            case MULTIPLY -> a + b + 1;
            case DIVIDE, INTEGRAL_DIVIDE -> a + right.scale();
            case REMAINDER -> Math.min(a, b);
        };
    }

    public static Implementation implement(Arithmetic arithmetic) {
        Operator operator = arithmetic.operator();
        DataType type = arithmetic.left().type();
        Expression right = arithmetic.right();
        if (type instanceof DecimalType a && right.type() instanceof DecimalType b) {
            DecimalType result = Coercion.asDecimal(arithmetic.type());
            return decimal(operator, a, b, result).safeIf(isSafe(arithmetic, a, b, result));
        }
        if (!type.equals(right.type()) || !type.isNumeric()) {
            throw SinterException.internal("the operands of " + arithmetic + " are not coerced");
        }
        String name = methodName(operator);
        boolean safe = divides(operator)
                && isNonZeroLiteral(right)
                && (operator != Operator.INTEGRAL_DIVIDE || ((Literal) right).value().low != -1);
        if (type.isFloating()) {
            return Implementation.of(FloatArithmetic.class, name + (type == AtomicType.FLOAT ? "Float" : "Double"))
                    .safeIf(safe);
        }
        if ((type == AtomicType.BYTE || type == AtomicType.SHORT) && !divides(operator)) {
            return Implementation.of(IntegerArithmetic.class, name + "Small", (int)
                    Domain.of(type).max());
        }
        return Implementation.of(IntegerArithmetic.class, name + (type == AtomicType.LONG ? "Long" : "Int"))
                .safeIf(safe);
    }

    static Implementation implementLegacy(Arithmetic arithmetic) {
        Implementation strict = implement(arithmetic);
        Operator operator = arithmetic.operator();
        DataType type = arithmetic.left().type();
        String name = methodName(operator);
        if (!strict.canFail()) {
            return strict;
        }
        if (type instanceof DecimalType a && arithmetic.right().type() instanceof DecimalType b) {
            return operator == Operator.INTEGRAL_DIVIDE && a.layout() == Layout.WIDE && b.layout() == Layout.WIDE
                    ? Implementation.of(
                            WrappingArithmetic.class,
                            "quotientWide",
                            scaling(operator, a, b, Coercion.asDecimal(AtomicType.LONG)))
                    : strict.orNull();
        }
        if (divides(operator)) {
            return Implementation.of(WrappingArithmetic.class, strict.method().getName());
        }
        return type == AtomicType.LONG
                ? Implementation.of(IntegerArithmetic.class, name + "Unscaled")
                : Implementation.of(WrappingArithmetic.class, name, WrappingArithmetic.spareBits(type));
    }

    /** Whether a number is a constant by which dividing raises no error for a zero divisor. */
    public static boolean isNonZeroLiteral(Expression number) {
        if (!(number instanceof Literal literal) || literal.isNull()) {
            return false;
        }
        Value value = literal.value();
        return number.type().isFloating()
                ? value.real != 0
                : value.low != 0 || (number.type().layout() == Layout.WIDE && value.high != 0);
    }

    private static Implementation decimal(Operator operator, DecimalType left, DecimalType right, DecimalType result) {
        Scaling scaling = scaling(operator, left, right, result);
        boolean longs = left.layout() == Layout.LONG && right.layout() == Layout.LONG;
        boolean aligned = scaling.left() == 0 && scaling.right() == 0;
        String name = methodName(operator);
        if (longs && aligned && (operator == Operator.REMAINDER || operator == Operator.INTEGRAL_DIVIDE)) {
            return Implementation.of(IntegerArithmetic.class, name + "Long");
        }
        if (longs && result.layout() == Layout.LONG && operator != Operator.REMAINDER) {
            long leftFactor = Decimals.power(scaling.left());
            if (operator == Operator.DIVIDE) {
                return Implementation.of(IntegerArithmetic.class, "divideScaled", leftFactor);
            }
            long rightFactor = Decimals.power(scaling.right()) * (operator == Operator.SUBTRACT ? -1 : 1);
            return aligned
                    ? Implementation.of(IntegerArithmetic.class, name + "Unscaled")
                    : Implementation.of(IntegerArithmetic.class, "addScaled", leftFactor, rightFactor);
        }
        if (left.layout() == Layout.WIDE && right.layout() == Layout.WIDE) {
            return Implementation.of(WideArithmetic.class, name, scaling);
        }
        return Implementation.of(WideOperands.class, name + layoutName(left) + layoutName(right), scaling);
    }

    private static boolean isSafe(Arithmetic arithmetic, DecimalType left, DecimalType right, DecimalType result) {
        Operator operator = arithmetic.operator();
        int room = operator == Operator.INTEGRAL_DIVIDE
                ? DecimalType.MAX_LONG_PRECISION
                : result.precision() - result.scale();
        int needed = wholeDigits(operator, left, right);
        if (!divides(operator)) {
            return needed <= room;
        }
        if (!isNonZeroLiteral(arithmetic.right())) {
            return false;
        }
        // A divisor of n digits takes n - 1 off the quotient, and rounding may carry into one more.
        return needed <= room
                || needed
                                - ((Literal) arithmetic.right())
                                        .value()
                                        .decimal(right)
                                        .precision()
                                + 2
                        <= room;
    }

    private static boolean divides(Operator operator) {
        return operator == Operator.DIVIDE || operator == Operator.INTEGRAL_DIVIDE || operator == Operator.REMAINDER;
    }

    private static String layoutName(DecimalType type) {
        return type.layout() == Layout.LONG ? "Long" : "Wide";
    }

    private static String methodName(Operator operator) {
        return operator == Operator.INTEGRAL_DIVIDE
                ? "quotient"
                : operator.name().toLowerCase(Locale.ROOT);
    }

    /** The scaling with which an operator on these types gives this result. */
    public static Scaling scaling(Operator operator, DecimalType left, DecimalType right, DecimalType result) {
        int common = Math.max(left.scale(), right.scale());
        return switch (operator) {
            case ADD, SUBTRACT, REMAINDER ->
                new Scaling(common - left.scale(), common - right.scale(), common - result.scale(), result);
            case INTEGRAL_DIVIDE -> new Scaling(common - left.scale(), common - right.scale(), 0, result);
            case MULTIPLY -> new Scaling(0, 0, left.scale() + right.scale() - result.scale(), result);
            case DIVIDE -> new Scaling(result.scale() - left.scale() + right.scale(), 0, 0, result);
        };
    }
}

package dev.sinter.arithmetic;

import dev.sinter.expression.ArithmeticRules;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.operation.Operation;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** Makes a zero divisor NULL before the division sees it, which is far cheaper than catching the error. */
public final class Divisors {
    private Divisors() {}

    /** The number, or NULL where it is zero. */
    public static Expression unlessZero(Expression number) {
        if (ArithmeticRules.isNonZeroLiteral(number)) {
            return number;
        }
        String name = switch (number.type().layout()) {
            case INT, LONG -> "integerUnlessZero";
            case WIDE -> "wideUnlessZero";
            default -> "realUnlessZero";
        };
        return Operation.call(
                "nonzero", Operation.Notation.HIDDEN, Implementation.of(Divisors.class, name), number.type(), number);
    }

    @Scalar(returnsNull = true)
    public static void integerUnlessZero(long value, Value out) {
        out.low = value;
        out.isNull = value == 0;
    }

    @Scalar(returnsNull = true)
    public static void wideUnlessZero(long high, long low, Value out) {
        out.setWide(high, low).isNull = (high | low) == 0;
    }

    @Scalar(returnsNull = true)
    public static void realUnlessZero(double value, Value out) {
        out.real = value;
        out.isNull = value == 0;
    }
}

package dev.sinter.expression;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;

/**
 * What is proven about the values of an expression. The bounds are on the stored integer (an unscaled decimal, days, 0
 * and 1), and hold for every value that is not NULL. For a WIDE layout they mean something only if {@link #isBounded()}.
 */
public record Domain(long min, long max, boolean nullable) {
    /** Nothing is known. */
    public static final Domain ANY = new Domain(Long.MIN_VALUE, Long.MAX_VALUE, true);

    /** Every value of a type. */
    public static Domain of(DataType type) {
        if (type == AtomicType.BYTE) {
            return new Domain(Byte.MIN_VALUE, Byte.MAX_VALUE, true);
        }
        if (type == AtomicType.SHORT) {
            return new Domain(Short.MIN_VALUE, Short.MAX_VALUE, true);
        }
        if (type instanceof DecimalType decimal && type.layout() == Layout.LONG) {
            long max = powerOfTen(decimal.precision()) - 1;
            return new Domain(-max, max, true);
        }
        return switch (type.layout()) {
            case BOOLEAN -> new Domain(0, 1, true);
            case INT -> new Domain(Integer.MIN_VALUE, Integer.MAX_VALUE, true);
            default -> ANY;
        };
    }

    /** The values from one to another, neither of them NULL. */
    public static Domain between(Value min, Value max, DataType type, boolean nullable) {
        boolean fits = type.layout().isInteger()
                || (type instanceof DecimalType && min.high == min.low >> 63 && max.high == max.low >> 63);
        return fits ? new Domain(min.low, max.low, nullable) : ANY.withNullable(nullable);
    }

    /** Ten to the power of 0 to 18. */
    public static long powerOfTen(int exponent) {
        long power = 1;
        for (int i = 0; i < exponent; i++) {
            power *= 10;
        }
        return power;
    }

    public boolean isBounded() {
        return min != Long.MIN_VALUE && max != Long.MAX_VALUE;
    }

    /** The greatest absolute value. */
    public long magnitude() {
        return isBounded() ? Math.max(Math.abs(min), Math.abs(max)) : Long.MAX_VALUE;
    }

    public Domain withNullable(boolean canBeNull) {
        return canBeNull == nullable ? this : new Domain(min, max, canBeNull);
    }

    /** Whether every value here lies within the other's bounds. */
    public boolean within(Domain other) {
        return min >= other.min && max <= other.max;
    }

    public Domain union(Domain other) {
        return new Domain(Math.min(min, other.min), Math.max(max, other.max), nullable || other.nullable);
    }

    /** The sums; unbounded if one might not fit a long. Likewise {@link #minus} and {@link #times}. */
    public Domain plus(Domain other) {
        boolean fits = (double) magnitude() + (double) other.magnitude() < 9e18;
        return result(fits, min + other.min, max + other.max, other);
    }

    public Domain minus(Domain other) {
        boolean fits = (double) magnitude() + (double) other.magnitude() < 9e18;
        return result(fits, min - other.max, max - other.min, other);
    }

    public Domain times(Domain other) {
        boolean fits = isBounded() && other.isBounded() && (double) magnitude() * (double) other.magnitude() < 9e18;
        long a = min * other.min;
        long b = min * other.max;
        long c = max * other.min;
        long d = max * other.max;
        return result(fits, Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)), other);
    }

    /** The values times ten to a power that is not negative. */
    public Domain scaledUp(int digits) {
        if (digits > DecimalType.MAX_LONG_PRECISION) {
            return ANY.withNullable(nullable);
        }
        return digits == 0 ? this : times(new Domain(powerOfTen(digits), powerOfTen(digits), false));
    }

    private Domain result(boolean fits, long least, long greatest, Domain other) {
        boolean canBeNull = nullable || other.nullable;
        return fits ? new Domain(least, greatest, canBeNull) : ANY.withNullable(canBeNull);
    }
}

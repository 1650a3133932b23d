package dev.sinter.aggregate;

import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The steps of sums, which run for every row. None checks for overflow: a total has enough words that it cannot
 * overflow, and only the result is checked, so that an answer does not depend on the order of the rows.
 */
public final class Sums {
    private Sums() {}

    /** The unscaled value, as a bigint, of a wide decimal that is proven to fit one. */
    public static Expression unscaled(Expression wide) {
        return relabel(method("unscaled"), wide, AtomicType.LONG);
    }

    @Scalar(source = "$1", primitive = Primitive.LOW_WORD)
    public static long unscaled(long high, long low) {
        return low;
    }

    /** The upper or the lower half of a wide decimal, as a bigint. */
    public static Expression half(Expression wide, boolean upper) {
        return call(upper ? "highWord" : "unscaled", AtomicType.LONG, wide);
    }

    @Scalar(source = "$0", primitive = Primitive.HIGH_WORD)
    public static long highWord(long high, long low) {
        return high;
    }

    static Implementation method(String name) {
        return Implementation.of(Sums.class, name);
    }

    static Expression call(String name, DataType type, Expression... arguments) {
        return Call.of(method(name), type, arguments);
    }

    /** A call that changes a stored integer's type or layout and not its value, and so keeps its bounds. */
    static Expression relabel(Implementation method, Expression value, DataType type) {
        return new Call(new Relabel(method), List.of(value), type);
    }

    private record Relabel(Implementation method) implements ScalarFunction {
        @Override
        public String name() {
            return method.method().getName();
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return method;
        }

        @Override
        public Domain bounds(List<Domain> arguments, DataType result) {
            return arguments.get(0);
        }

        // A record's own equals and hashCode are linked on first use, which takes milliseconds in a cold JVM.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Relabel that && method.equals(that.method);
        }

        @Override
        public int hashCode() {
            return method.hashCode();
        }
    }

    @Scalar(source = "$0", primitive = Primitive.SAME)
    public static long stored(long value) {
        return value;
    }

    @Scalar(source = "$0", primitive = Primitive.SAME)
    public static long extend(int value) {
        return value;
    }

    @Scalar(primitive = Primitive.SAME)
    public static long oneIfTrue(boolean value) {
        return value ? 1 : 0;
    }

    /** The word above a signed one. */
    @Scalar(source = "$0 >> 63", primitive = Primitive.SIGN)
    public static long sign(long value) {
        return value >> 63;
    }

    @Scalar(source = "$0 + 1L", primitive = Primitive.INCREMENT)
    public static long increment(long count) {
        return count + 1;
    }

    @Scalar(source = "$0 + $1", primitive = Primitive.ADD)
    public static long add(long total, long value) {
        return total + value;
    }

    @Scalar(source = "$0 + $1", primitive = Primitive.ADD_DOUBLES)
    public static double addDouble(double total, double value) {
        return total + value;
    }

    @Scalar(source = "$0 >> 32", primitive = Primitive.UPPER_HALF)
    public static long upperHalf(long value) {
        return value >> 32;
    }

    /**
     * The second word of a total of fewer than 2^32 values, from its first word and the sum of their upper halves. The
     * lower halves add up to less than 2^64, so they carry at most once.
     */
    @Scalar
    public static long highOfHalves(long low, long upper) {
        return (upper >> 32) + (Long.compareUnsigned(low, upper << 32) < 0 ? 1 : 0);
    }

    /** The second word of a total after a signed long is added to its first. */
    @Scalar(primitive = Primitive.CARRY)
    public static long carry(long high, long low, long value) {
        return addHigh(high, low, value >> 63, value);
    }

    /** The second word of a total after two words are added. */
    @Scalar(primitive = Primitive.ADD_HIGH)
    public static long addHigh(long high, long low, long valueHigh, long valueLow) {
        return high + valueHigh + carryOut(low, valueLow, low + valueLow);
    }

    /** The third word of a total after three words are added. */
    @Scalar(primitive = Primitive.ADD_TOP)
    public static long addTop(long top, long high, long low, long valueTop, long valueHigh, long valueLow) {
        return top + valueTop + carryOut(high, valueHigh, addHigh(high, low, valueHigh, valueLow));
    }

    private static long carryOut(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> 63;
    }
}

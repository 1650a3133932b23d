package dev.sinter.aggregate;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Implementation;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;

/** Turns the three words of a {@link Total} into a sum or a mean. These run once for each group. */
public final class Totals {
    private static final int MEAN_DIGITS = 4;

    /** A total up to this size can gain {@link #MEAN_DIGITS} digits within a long. */
    private static final long SMALL_TOTAL = Long.MAX_VALUE / 10_000;

    private Totals() {}

    /** The method from {@code (top, high, low)} to a sum of this type. */
    static Implementation narrowing(DataType type) {
        if (type instanceof DecimalType decimal && type.layout() == Layout.WIDE) {
            Value limit = new Value().setUnscaled(BigInteger.TEN.pow(decimal.precision()));
            return Implementation.of(Totals.class, "wideSum", limit.high, limit.low, type);
        }
        Domain range = Domain.of(type);
        String name = type.layout() == Layout.INT ? "intSum" : "longSum";
        return Implementation.of(Totals.class, name, range.min(), range.max(), type);
    }

    /** The method from {@code (top, high, low, count)} to the mean of decimals. */
    static Implementation decimalMean(DecimalType input, DecimalType result) {
        int digits = result.scale() - input.scale();
        if (digits < 0 || digits > MEAN_DIGITS) {
            throw SinterException.internal(result.sql() + " is not the type of a mean of " + input.sql());
        }
        long factor = Domain.powerOfTen(digits);
        return result.layout() == Layout.WIDE
                ? Implementation.of(Totals.class, "wideMean", factor, result)
                : Implementation.of(Totals.class, "longMean", factor);
    }

    /** The method from {@code (top, high, low, count)} to whether their quotient, with more digits, fits a type. */
    static Implementation fitting(DataType type, int moreDigits) {
        BigInteger max = type instanceof DecimalType decimal
                ? BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE)
                : BigInteger.valueOf(Domain.of(type).max());
        BigInteger min = type instanceof DecimalType ? max.negate() : max.not();
        return Implementation.of(Totals.class, "fits", Domain.powerOfTen(moreDigits), min, max);
    }

    @Scalar
    public static boolean fits(long top, long high, long low, long count, long factor, BigInteger min, BigInteger max) {
        if (count == 0
                || (isSmall(top, high, low)
                        && 64 - Long.numberOfLeadingZeros(Math.abs(low * factor)) < max.bitLength())) {
            return true;
        }
        BigInteger quotient = bigMean(top, high, low, count, factor).unscaledValue();
        return quotient.compareTo(min) >= 0 && quotient.compareTo(max) <= 0;
    }

    @Scalar(canFail = true)
    public static long longSum(long top, long high, long low, long min, long max, DataType type) {
        if (!fitsLong(top, high, low) || low < min || low > max) {
            throw overflow("sum", type);
        }
        return low;
    }

    @Scalar(canFail = true)
    public static int intSum(long top, long high, long low, long min, long max, DataType type) {
        return (int) longSum(top, high, low, min, max, type);
    }

    @Scalar(canFail = true, primitive = Primitive.WIDE_TOTAL)
    public static void wideSum(long top, long high, long low, long limitHigh, long limitLow, DataType type, Value out) {
        // The limit is a power of ten below 10^64, so its low word is not zero and negating it does not carry.
        if (top != high >> 63
                || Ordering.compare(high, low, limitHigh, limitLow) >= 0
                || Ordering.compare(high, low, ~limitHigh, -limitLow) <= 0) {
            throw overflow("sum", type);
        }
        out.setWide(high, low);
    }

    @Scalar
    public static double doubleMean(double total, long count) {
        return total / count;
    }

    @Scalar
    public static double integerMean(long top, long high, long low, long count) {
        return (fitsLong(top, high, low) ? (double) low : toBig(top, high, low).doubleValue()) / count;
    }

    /** Rounds half away from zero. */
    @Scalar
    public static long roundedMean(long total, long count) {
        long rest = Math.abs(total % count);
        return total / count + (rest >= count - rest ? Long.signum(total) : 0);
    }

    @Scalar
    public static int monthsMean(int total, long count) {
        return (int) roundedMean(total, count);
    }

    /** Cannot overflow, since the result's type has as many whole digits as the values'. */
    @Scalar
    public static long longMean(long top, long high, long low, long count, long factor) {
        return isSmall(top, high, low)
                ? roundedMean(low * factor, count)
                : bigMean(top, high, low, count, factor).longValue();
    }

    @Scalar(canFail = true)
    public static void wideMean(long top, long high, long low, long count, long factor, DecimalType type, Value out) {
        if (isSmall(top, high, low)) {
            Decimals.widen(roundedMean(low * factor, count), out);
            return;
        }
        BigDecimal mean = bigMean(top, high, low, count, factor);
        if (mean.precision() > type.precision()) {
            throw overflow("average", type);
        }
        out.setUnscaled(mean.unscaledValue());
    }

    private static BigDecimal bigMean(long top, long high, long low, long count, long factor) {
        BigInteger scaled = toBig(top, high, low).multiply(BigInteger.valueOf(factor));
        return new BigDecimal(scaled).divide(BigDecimal.valueOf(count), 0, RoundingMode.HALF_UP);
    }

    private static boolean fitsLong(long top, long high, long low) {
        return high == low >> 63 && top == high;
    }

    private static boolean isSmall(long top, long high, long low) {
        return fitsLong(top, high, low) && low >= -SMALL_TOTAL && low <= SMALL_TOTAL;
    }

    private static BigInteger toBig(long top, long high, long low) {
        return new BigInteger(ByteBuffer.allocate(3 * Long.BYTES)
                .putLong(top)
                .putLong(high)
                .putLong(low)
                .array());
    }

    private static SinterException overflow(String what, DataType type) {
        String reason = "Overflow: the " + what + " does not fit " + type.sql();
        return Coercion.isInterval(type)
                ? new SinterException("22015", reason)
                : new SinterException("22003", reason).named("ARITHMETIC_OVERFLOW");
    }
}

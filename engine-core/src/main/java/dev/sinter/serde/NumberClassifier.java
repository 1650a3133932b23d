package dev.sinter.serde;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Notes how large and how fine the numbers of a column are, and gives the type that holds them all. */
public final class NumberClassifier {
    /** The trait of a number that is not written as a whole one. */
    public static final int FRACTION = 1;

    public static final int EXPONENT = 2;

    /** A whole number that Spark takes for a bigint. */
    public static final int BIGINT = 4;

    public static final int BEYOND_INT = 8;
    public static final int BEYOND_LONG = 16;

    /** A double would lose digits of it. */
    public static final int BEYOND_DOUBLE = 32;

    /** No decimal holds it, as none holds NaN or an infinity. */
    public static final int BEYOND_DECIMAL = 64;

    /** Which numbers become a decimal though a double would do. */
    public enum Decimals {
        NONE,
        /** Whole numbers beyond a bigint. */
        WHOLE,
        /** All but those that have exponents and need many digits. */
        AMOUNTS,
        ALL
    }

    /** What becomes of numbers that the preferred type cannot hold. */
    public enum Overflow {
        /** No digit is lost: they are a decimal, or else text. */
        TEXT,
        /** They are a double. Among decimals, any bigint gets room as far as 38 digits allow. */
        DOUBLE,
        /** The same, but they are also a double if some other bigint would not have room. */
        DOUBLE_EARLY
    }

    /** Which types are preferred; {@code hasInt} says whether small whole numbers are an int rather than a bigint. */
    public record Policy(boolean hasInt, Decimals decimals, Overflow overflow) {}

    private static final int BIGINT_AS_DECIMAL_DIGITS = 20;

    private long wholeDigits;
    private long scale;
    private int traits;

    /**
     * The narrowest type of one whole number, or null if it has too many digits for a decimal.
     *
     * @param plain whether it is written as digits alone, without which it is at least a decimal
     */
    public static @Nullable DataType wholeType(BigDecimal number, boolean plain) {
        int bits = plain ? number.unscaledValue().bitLength() : Long.SIZE;
        if (bits < Long.SIZE) {
            return bits < Integer.SIZE ? AtomicType.INT : AtomicType.LONG;
        }
        long digits = (long) number.precision() - number.scale();
        return digits <= DecimalType.MAX_PRECISION ? new DecimalType((int) digits, 0) : null;
    }

    /** Takes in a number by its digits before and after the point, and the sum of its traits. */
    public void add(long before, long after, int numberTraits) {
        wholeDigits = Math.max(wholeDigits, before);
        scale = Math.max(scale, after);
        traits |= numberTraits;
    }

    public void add(BigDecimal number, int numberTraits) {
        add((long) number.precision() - number.scale(), number.scale(), numberTraits);
    }

    /** Takes in NaN or an infinity. */
    public void addNonFinite() {
        traits |= FRACTION | BEYOND_DECIMAL;
    }

    public void merge(NumberClassifier other) {
        add(other.wholeDigits, other.scale, other.traits);
    }

    public void clear() {
        wholeDigits = 0;
        scale = 0;
        traits = 0;
    }

    /** Whether taking in such a number would change nothing. */
    public boolean covers(long before, long after, int numberTraits) {
        return before <= wholeDigits && after <= scale && (numberTraits & ~traits) == 0;
    }

    public boolean covers(NumberClassifier other) {
        return covers(other.wholeDigits, other.scale, other.traits);
    }

    public boolean has(int trait) {
        return (traits & trait) != 0;
    }

    public DataType type(Policy policy) {
        if (!has(FRACTION | BEYOND_LONG)) {
            return policy.hasInt && !has(BEYOND_INT) ? AtomicType.INT : AtomicType.LONG;
        }
        boolean lossless = policy.overflow == Overflow.TEXT;
        long needed = wholeDigits + scale;
        long roomy = has(BIGINT) && !lossless ? Math.max(needed, BIGINT_AS_DECIMAL_DIGITS + scale) : needed;
        boolean fits = !has(BEYOND_DECIMAL)
                && (policy.overflow == Overflow.DOUBLE_EARLY ? roomy : needed) <= DecimalType.MAX_PRECISION;
        boolean wanted = switch (policy.decimals) {
            case NONE -> false;
            case WHOLE -> !has(FRACTION);
            case AMOUNTS -> !has(EXPONENT) || needed <= DecimalType.MAX_LONG_PRECISION;
            case ALL -> true;
        };
        boolean keepsDigits = lossless && has(BEYOND_DOUBLE);
        if (fits && (wanted || keepsDigits)) {
            return new DecimalType((int) Math.max(1, Math.min(DecimalType.MAX_PRECISION, roomy)), (int) scale);
        }
        return keepsDigits ? AtomicType.STRING : AtomicType.DOUBLE;
    }
}

package dev.sinter.load;

import dev.sinter.types.DecimalType;
import java.math.BigDecimal;

/** The digits that some numbers need before and after the point. */
final class DecimalDigits {
    private long whole;
    private long fraction;

    void note(BigDecimal given) {
        if (given.signum() != 0) {
            whole = Math.max(whole, (long) given.precision() - given.scale());
            if (given.scale() > fraction) {
                fraction = Math.max(fraction, given.stripTrailingZeros().scale());
            }
        }
    }

    /** Whether any decimal type holds them all. */
    boolean fit() {
        return whole + fraction <= DecimalType.MAX_PRECISION;
    }

    /** The type that holds them all and is most like another. */
    DecimalType nearest(DecimalType wanted) {
        long scale = Math.max(fraction, Math.min(wanted.scale(), DecimalType.MAX_PRECISION - whole));
        long precision = scale + Math.max(whole, wanted.precision() - wanted.scale());
        return new DecimalType((int) Math.min(precision, DecimalType.MAX_PRECISION), (int) scale);
    }

    @Override
    public String toString() {
        return whole + " digits before the point and " + fraction + " after it";
    }
}

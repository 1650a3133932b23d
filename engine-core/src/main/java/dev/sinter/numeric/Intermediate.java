package dev.sinter.numeric;

import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.RoundingMode;

/**
 * A mutable integer of 320 bits, as sign and magnitude, which holds any exact intermediate result of decimal
 * arithmetic. One is kept in each result holder that ever needs it.
 */
final class Intermediate {
    private static final int WORDS = 5;
    private static final int STEP = DecimalType.MAX_LONG_PRECISION;

    /** From the least significant. */
    private final long[] words = new long[WORDS];

    private boolean negative;

    /** The holder's intermediate, set to a 128-bit value. */
    static Intermediate of(long high, long low, Value holder) {
        if (!(holder.state instanceof Intermediate)) {
            holder.state = new Intermediate();
        }
        Intermediate number = (Intermediate) holder.state;
        number.negative = high < 0;
        number.words[0] = high < 0 ? -low : low;
        number.words[1] = high < 0 ? Decimals.negatedHigh(high, low) : high;
        number.words[2] = 0;
        number.words[3] = 0;
        number.words[4] = 0;
        return number;
    }

    Intermediate add(long high, long low) {
        long top = negative ? Decimals.negatedHigh(high, low) : high;
        long carry = 0;
        for (int i = 0; i < WORDS; i++) {
            long term = i == 0 ? (negative ? -low : low) : i == 1 ? top : top >> 63;
            long sum = words[i] + term + carry;
            carry = ((words[i] & term) | ((words[i] | term) & ~sum)) >>> 63;
            words[i] = sum;
        }
        if (words[WORDS - 1] < 0) {
            for (int i = 0; i < WORDS; i++) {
                words[i] = ~words[i];
            }
            increment();
            negative = !negative;
        }
        return this;
    }

    Intermediate multiply(long high, long low) {
        long factorLow = high < 0 ? -low : low;
        long factorHigh = high < 0 ? Decimals.negatedHigh(high, low) : high;
        negative ^= high < 0;
        // From the top down, so that each word is read before a partial product lands on it.
        for (int i = WORDS - 1; i >= 0; i--) {
            long word = words[i];
            if (word != 0) {
                words[i] = word * factorLow;
                addAt(i + 1, Unsigned.multiplyHigh(word, factorLow));
                addAt(i + 1, word * factorHigh);
                addAt(i + 2, Unsigned.multiplyHigh(word, factorHigh));
            }
        }
        return this;
    }

    /** Appends zeros. */
    Intermediate raise(int digits) {
        for (int left = digits; left > 0; left -= DecimalType.MAX_PRECISION) {
            int step = Math.min(left, DecimalType.MAX_PRECISION);
            multiply(Decimals.powerHigh(step), Decimals.power(step));
        }
        return this;
    }

    /** Removes digits, rounding HALF_UP, to the CEILING, to the FLOOR or DOWN. */
    Intermediate drop(int digits, RoundingMode mode) {
        boolean inexact = false;
        boolean half = false;
        for (int left = digits; left > 0; left -= STEP) {
            long divisor = Decimals.power(Math.min(left, STEP));
            long remainder = divideMagnitude(divisor);
            inexact |= remainder != 0;
            half = remainder >= divisor - remainder;
        }
        RoundingMode outwards = negative ? RoundingMode.FLOOR : RoundingMode.CEILING;
        if (mode == RoundingMode.HALF_UP ? half : mode == outwards && inexact) {
            increment();
        }
        return this;
    }

    /** Divides by a number that is not zero, rounding HALF_UP or toward zero. */
    Intermediate divide(long divisor, boolean round) {
        long magnitude = divisor < 0 ? -divisor : divisor;
        long remainder = divideMagnitude(magnitude);
        negative ^= divisor < 0;
        if (round && !Unsigned.less(remainder, magnitude - remainder)) {
            increment();
        }
        return this;
    }

    /** The remainder, which has this number's sign. This number is lost. */
    long remainder(long divisor) {
        long remainder = divideMagnitude(divisor < 0 ? -divisor : divisor);
        return negative ? -remainder : remainder;
    }

    /** Puts this number into a holder, unless it has more digits than the precision. */
    boolean store(int precision, Value out) {
        long low = words[0];
        long high = words[1];
        if ((words[2] | words[3] | words[4]) != 0 || high < 0 || !Decimals.fits(high, low, precision)) {
            return false;
        }
        out.high = negative ? Decimals.negatedHigh(high, low) : high;
        out.low = negative ? -low : low;
        return true;
    }

    private long divideMagnitude(long divisor) {
        long remainder = 0;
        for (int i = WORDS - 1; i >= 0; i--) {
            long word = words[i];
            if ((word | remainder) != 0) {
                words[i] = Unsigned.divide(remainder, word, divisor);
                remainder = word - words[i] * divisor;
            }
        }
        return remainder;
    }

    private void increment() {
        addAt(0, 1);
    }

    private void addAt(int index, long term) {
        long carry = term;
        for (int i = index; i < WORDS && carry != 0; i++) {
            words[i] += carry;
            carry = Unsigned.less(words[i], carry) ? 1 : 0;
        }
    }
}

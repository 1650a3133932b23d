package dev.sinter.numeric;

import dev.sinter.SinterException;
import java.math.BigDecimal;

/** Reads a number of any length in linear time, where {@link BigDecimal}'s constructor takes quadratic time. */
public final class Numerals {
    /** Far more than a decimal holds, so that a number that was shortened still has too many digits for one. */
    private static final int KEPT_DIGITS = 100;

    /** The most digits, the zeros of an exponent included, of a number that is taken exactly. */
    private static final int MAX_EXACT_DIGITS = 10_000;

    private Numerals() {}

    /** Reads a number with all its digits, or refuses one that has too many to work with. */
    public static BigDecimal parseExactly(String text) {
        if (text.length() > MAX_EXACT_DIGITS) {
            parse(text);
            throw tooLong();
        }
        return checkSize(new BigDecimal(text));
    }

    /** Refuses a number that would take minutes to rescale or spell out, such as {@code 1e999999999}. */
    public static BigDecimal checkSize(BigDecimal number) {
        if (Math.abs((long) number.scale()) > MAX_EXACT_DIGITS
                || number.unscaledValue().bitLength() > 4 * MAX_EXACT_DIGITS) {
            throw tooLong();
        }
        return number;
    }

    private static SinterException tooLong() {
        return new SinterException("22003", "The number has more than " + MAX_EXACT_DIGITS + " digits");
    }

    /**
     * The number that {@link BigDecimal#BigDecimal(String)} reads, but for its digits past the first hundred. One digit
     * stands for those, and is 0 only if they all are, so the result rounds to fewer digits as the whole number would.
     *
     * @throws NumberFormatException if the text is no number
     */
    public static BigDecimal parse(String text) {
        return text.length() <= KEPT_DIGITS ? new BigDecimal(text) : shortened(text);
    }

    private static BigDecimal shortened(String text) {
        int at = text.charAt(0) == '-' || text.charAt(0) == '+' ? 1 : 0;
        StringBuilder kept = new StringBuilder().append(text, 0, at).append('0');
        int point = -1;
        int significant = 0;
        for (; at < text.length() && text.charAt(at) != 'e' && text.charAt(at) != 'E'; at++) {
            int digit = Character.digit(text.charAt(at), 10);
            if (text.charAt(at) == '.' && point < 0) {
                point = at;
            } else if (digit < 0) {
                throw new NumberFormatException("Character " + (at + 1) + " is no digit");
            } else if (digit > 0 || significant > 0) {
                if (significant++ <= KEPT_DIGITS) {
                    kept.append(digit);
                } else if (digit > 0) {
                    kept.setCharAt(kept.length() - 1, '1');
                }
            }
        }
        if (text.chars().limit(at).noneMatch(Character::isDigit)) {
            throw new NumberFormatException("There are no digits");
        }
        int dropped = Math.max(0, significant - KEPT_DIGITS - 1);
        int decimals = point < 0 ? 0 : at - point - 1;
        try {
            return new BigDecimal(kept + text.substring(at)).scaleByPowerOfTen(dropped - decimals);
        } catch (ArithmeticException e) {
            throw new NumberFormatException("The exponent is out of range");
        }
    }
}

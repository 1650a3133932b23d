package dev.sinter.function.format;

import dev.sinter.expression.Domains;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;

/** Rounds and writes the numbers of which there is no doubt how the JDK's formats do. */
final class FixedPoint {
    static final int MOST_DECIMALS = 9;

    /** Below this, a double's error is far less than the margin by which a tie is avoided. */
    private static final double EXACT = 1e12;

    private static final double MARGIN = 0.01;

    private FixedPoint() {}

    /** A number's magnitude in units of its last decimal, or -1 if it is left to the JDK. */
    static long round(Value number, DataType type, int decimals, boolean halfToEven) {
        long units;
        if (decimals > MOST_DECIMALS || type.layout() == Layout.WIDE) {
            return -1;
        } else if (type.isFloating()) {
            double scaled = Math.abs(number.real) * Decimals.power(decimals);
            double nearest = Math.rint(scaled);
            units = scaled < EXACT && Math.abs(scaled - nearest) < 0.5 - MARGIN ? (long) nearest : -1;
        } else {
            units = rescaled(Math.abs(number.low), decimals - Domains.scaleOf(type), halfToEven);
        }
        return units == 0 && isNegative(number, type) ? -1 : units;
    }

    private static long rescaled(long magnitude, int moreDecimals, boolean halfToEven) {
        long power = Decimals.power(Math.abs(moreDecimals));
        if (magnitude < 0 || (moreDecimals >= 0 && Math.multiplyHigh(magnitude, 2 * power) != 0)) {
            return -1;
        }
        if (moreDecimals >= 0) {
            return magnitude * power;
        }
        long units = magnitude / power;
        long twiceRest = 2 * (magnitude - units * power);
        return twiceRest > power || (twiceRest == power && (!halfToEven || units % 2 == 1)) ? units + 1 : units;
    }

    static boolean isNegative(Value number, DataType type) {
        return (type.isFloating() ? Double.doubleToRawLongBits(number.real) : number.low) < 0;
    }

    /** The bytes that {@link #write} fills. */
    static int length(long units, int decimals, boolean grouped) {
        int whole = 1;
        for (long rest = units / Decimals.power(decimals); rest >= 10; rest /= 10) {
            whole++;
        }
        return whole + (grouped ? (whole - 1) / 3 : 0) + (decimals > 0 ? decimals + 1 : 0);
    }

    /** Writes a magnitude backwards from where it ends, with or without commas between its thousands. */
    static void write(byte[] text, int end, long units, int decimals, boolean grouped) {
        int at = end;
        long rest = units;
        for (int place = -decimals; place <= 0 || rest > 0; place++, rest /= 10) {
            if (place == 0 ? decimals > 0 : grouped && place > 0 && place % 3 == 0) {
                text[--at] = (byte) (place == 0 ? '.' : ',');
            }
            text[--at] = (byte) ('0' + rest % 10);
        }
    }
}

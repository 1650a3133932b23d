package dev.sinter.text;

import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.math.RoundingMode;

/** The casts to string. They write straight into the result holder's bytes. */
public final class TextFormatters {
    /** Enough for any number, timestamp or interval. */
    static final int CAPACITY = 64;

    private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
    private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};
    private static final int CHUNK = DecimalType.MAX_LONG_PRECISION;

    private TextFormatters() {}

    @Scalar
    public static void formatBoolean(boolean value, Value out) {
        byte[] text = value ? TRUE : FALSE;
        out.setBytes(text, 0, text.length);
    }

    @Scalar
    public static void formatInteger(long value, Value out) {
        byte[] text = out.buffer(CAPACITY);
        out.setBytes(text, 0, ScalarText.writeInteger(text, 0, value));
    }

    @Scalar
    public static void formatFloat(float value, Value out) {
        byte[] text = out.buffer(CAPACITY);
        out.setBytes(text, 0, DoubleText.writeFloat(text, 0, value, builder(out)));
    }

    /** The digits are those of the running JDK's {@code Double.toString}, as they are in Spark. */
    @Scalar
    public static void formatDouble(double value, Value out) {
        byte[] text = out.buffer(CAPACITY);
        out.setBytes(text, 0, DoubleText.write(text, 0, value, builder(out)));
    }

    /** The holder's own builder. */
    private static StringBuilder builder(Value out) {
        StringBuilder builder = out.state instanceof StringBuilder kept ? kept : new StringBuilder(CAPACITY);
        if (out.state != builder) {
            out.state = builder;
        }
        return builder;
    }

    @Scalar
    public static void formatDecimal(long unscaled, int scale, Value out) {
        byte[] text = out.buffer(CAPACITY);
        finishDecimal(text, Digits.write(text, sign(text, unscaled), unscaled, scale + 1), scale, out);
    }

    @Scalar
    public static void formatWideDecimal(long high, long low, int scale, Value out) {
        if (Decimals.isLong(high, low)) {
            formatDecimal(low, scale, out);
            return;
        }
        // Three runs of digits. Each fits a long, so the low halves alone give the remainders.
        Decimals.rescale(high, low, 2 * CHUNK, RoundingMode.DOWN, 0, DecimalType.MAX_PRECISION, out);
        long top = out.low;
        Decimals.rescale(high, low, CHUNK, RoundingMode.DOWN, 0, DecimalType.MAX_PRECISION, out);
        long middle = out.low - top * Decimals.power(CHUNK);
        long bottom = low - out.low * Decimals.power(CHUNK);
        byte[] text = out.buffer(CAPACITY);
        int at = sign(text, high);
        if (top != 0) {
            at = Digits.write(text, at, top, Math.max(1, scale + 1 - 2 * CHUNK));
        }
        at = Digits.write(text, at, middle, top != 0 ? CHUNK : Math.max(1, scale + 1 - CHUNK));
        finishDecimal(text, Digits.write(text, at, bottom, CHUNK), scale, out);
    }

    private static void finishDecimal(byte[] text, int end, int scale, Value out) {
        if (scale > 0) {
            System.arraycopy(text, end - scale, text, end - scale + 1, scale);
            text[end - scale] = '.';
        }
        out.setBytes(text, 0, scale > 0 ? end + 1 : end);
    }

    @Scalar
    public static void formatDate(int date, Value out) {
        byte[] text = out.buffer(CAPACITY);
        out.setBytes(text, 0, ScalarText.writeDate(text, 0, date));
    }

    /** The fraction has no trailing zeros, and is left out if it is zero. */
    @Scalar
    public static void formatTimestamp(long timestamp, Zone zone, Value out) {
        byte[] text = out.buffer(CAPACITY);
        int at = ScalarText.writeClock(text, 0, zone.wallSeconds(timestamp), ' ');
        out.setBytes(text, 0, writeFraction(text, at, Times.microOfSecond(timestamp)));
    }

    static int writeFraction(byte[] text, int at, long micros) {
        if (micros == 0) {
            return at;
        }
        text[at] = '.';
        int end = Digits.write(text, at + 1, micros, 6);
        while (text[end - 1] == '0') {
            end--;
        }
        return end;
    }

    private static int sign(byte[] text, long value) {
        text[0] = '-';
        return value < 0 ? 1 : 0;
    }
}

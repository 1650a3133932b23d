package dev.sinter.text;

import dev.sinter.SinterException;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DataType;
import java.nio.charset.StandardCharsets;

/** The failures of casts. They are built here so that the methods that throw them stay small enough to inline. */
public final class CastErrors {
    private static final int SHOWN_BYTES = 100;

    private CastErrors() {}

    public static SinterException malformed(byte[] bytes, int offset, int length, DataType type) {
        return malformed(quoted(bytes, offset, length), type);
    }

    public static SinterException malformed(String value, DataType type) {
        return new SinterException("22018", "Cannot cast " + value + " to " + type.sql() + ": it is not a valid value");
    }

    public static SinterException overflow(long value, DataType type) {
        return overflow(Long.toString(value), type);
    }

    public static SinterException overflow(double value, DataType type) {
        return overflow(Double.toString(value), type);
    }

    public static SinterException overflow(long high, long low, int scale, DataType type) {
        return overflow(Decimals.toBigDecimal(high, low, scale).toPlainString(), type);
    }

    public static SinterException overflow(String value, DataType type) {
        return new SinterException("22003", "Cannot cast " + value + " to " + type.sql() + ": it is out of range");
    }

    public static String quoted(byte[] bytes, int offset, int length) {
        String shown = new String(bytes, offset, Math.min(length, SHOWN_BYTES), StandardCharsets.UTF_8);
        return "'" + shown + (length > SHOWN_BYTES ? "...'" : "'");
    }
}

package dev.sinter.text;

import dev.sinter.SinterException;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.nio.charset.StandardCharsets;

/** The failures of casts. They are built here so that the methods that throw them stay small enough to inline. */
public final class CastErrors {
    private static final int SHOWN_BYTES = 100;

    private CastErrors() {}

    public static SinterException malformed(byte[] bytes, int offset, int length, DataType type) {
        return malformed(quoted(bytes, offset, length), "string", type);
    }

    public static SinterException malformed(double value, DataType type) {
        return malformed(Double.toString(value), "double", type);
    }

    private static SinterException malformed(String value, String source, DataType type) {
        String target = type.sql();
        return new SinterException("22018", "Cannot cast " + value + " to " + target + ": it is not a valid value")
                .named("CAST_INVALID_INPUT", "expression", value, "sourceType", source, "targetType", target);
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
        String target = type.sql();
        SinterException failure =
                new SinterException("22003", "Cannot cast " + value + " to " + target + ": it is out of range");
        return type instanceof DecimalType
                ? failure.named("NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", "value", value, "targetType", target)
                : failure.named("CAST_OVERFLOW", "value", value, "targetType", target);
    }

    public static String quoted(byte[] bytes, int offset, int length) {
        String shown = new String(bytes, offset, Math.min(length, SHOWN_BYTES), StandardCharsets.UTF_8);
        return "'" + shown + (length > SHOWN_BYTES ? "...'" : "'");
    }
}

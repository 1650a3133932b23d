package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.datetime.Zone;
import dev.sinter.vector.Value;

public final class TextParsers {
    private TextParsers() {}

    public static boolean parseBoolean(byte[] bytes, int offset, int length) {
        throw SinterException.unsupported("TextParsers");
    }

    public static int parseByte(byte[] bytes, int offset, int length) {
        throw SinterException.unsupported("TextParsers");
    }

    public static int parseShort(byte[] bytes, int offset, int length) {
        throw SinterException.unsupported("TextParsers");
    }

    public static int parseInt(byte[] bytes, int offset, int length) {
        throw SinterException.unsupported("TextParsers");
    }

    public static long parseLong(byte[] bytes, int offset, int length) {
        throw SinterException.unsupported("TextParsers");
    }

    public static float parseFloat(byte[] bytes, int offset, int length) {
        throw SinterException.unsupported("TextParsers");
    }

    public static double parseDouble(byte[] bytes, int offset, int length) {
        throw SinterException.unsupported("TextParsers");
    }

    public static long parseDecimal(byte[] bytes, int offset, int length, int precision, int scale) {
        throw SinterException.unsupported("TextParsers");
    }

    public static void parseWideDecimal(byte[] bytes, int offset, int length, int precision, int scale, Value out) {
        throw SinterException.unsupported("TextParsers");
    }

    public static int parseDate(byte[] bytes, int offset, int length) {
        throw SinterException.unsupported("TextParsers");
    }

    public static long parseTimestamp(byte[] bytes, int offset, int length, Zone zone) {
        throw SinterException.unsupported("TextParsers");
    }
}

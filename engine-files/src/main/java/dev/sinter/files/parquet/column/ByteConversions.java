package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.WideVector;

/** Conversions of the logical types that are a fixed number of bytes. */
final class ByteConversions {
    private static final int UUID_TEXT = 36;

    private ByteConversions() {}

    /** IEEE's half precision: a sign, five bits of exponent and ten of fraction. */
    static void halfFloats(ColumnVector in, ColumnVector out) {
        BytesVector bytes = (BytesVector) in;
        for (int i = 0; i < in.size; i++) {
            int bits = (int) littleEndian(bytes.data, bytes.starts[i], 2);
            int exponent = bits >> 10 & 31;
            int fraction = bits & 1023;
            float size;
            if (exponent == 31) {
                size = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            } else {
                size = Math.scalb((float) (exponent == 0 ? fraction : fraction + 1024), Math.max(exponent, 1) - 25);
            }
            ((FloatVector) out).values[i] = bits >> 15 == 0 ? size : -size;
        }
    }

    static void uuids(ColumnVector in, ColumnVector out) {
        BytesVector bytes = (BytesVector) in;
        byte[] text = new byte[UUID_TEXT];
        for (int i = 0; i < in.size; i++) {
            int at = 0;
            for (int part = 0; part < 16; part++) {
                if (part == 4 || part == 6 || part == 8 || part == 10) {
                    text[at++] = '-';
                }
                int value = bytes.data[bytes.starts[i] + part];
                text[at++] = (byte) Character.forDigit(value >> 4 & 15, 16);
                text[at++] = (byte) Character.forDigit(value & 15, 16);
            }
            ((BytesVector) out).set(i, text, 0, UUID_TEXT);
        }
    }

    /** Months, days and milliseconds, each without a sign. */
    static void intervals(ColumnVector in, ColumnVector out) {
        BytesVector bytes = (BytesVector) in;
        WideVector intervals = (WideVector) out;
        for (int i = 0; i < in.size; i++) {
            long months = littleEndian(bytes.data, bytes.starts[i], 4);
            long days = littleEndian(bytes.data, bytes.starts[i] + 4, 4);
            if ((months | days) > Integer.MAX_VALUE) {
                throw new SinterException("22015", "an interval has too many months or days");
            }
            intervals.highs[i] = months << 32 | days;
            intervals.lows[i] = 1000 * littleEndian(bytes.data, bytes.starts[i] + 8, 4);
        }
    }

    static long littleEndian(byte[] bytes, int start, int length) {
        long value = 0;
        for (int i = length - 1; i >= 0; i--) {
            value = value << 8 | (bytes[start + i] & 255);
        }
        return value;
    }
}

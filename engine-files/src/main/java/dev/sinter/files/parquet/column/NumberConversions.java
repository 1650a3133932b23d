package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.WideVector;
import java.math.RoundingMode;

/** Conversions between integers, decimals and floating-point numbers. A value that would not survive one fails. */
final class NumberConversions {
    private NumberConversions() {}

    static void integers(ColumnVector in, ColumnVector out, DataType type) {
        int bits = type == AtomicType.BYTE ? 8 : type == AtomicType.SHORT ? 16 : type == AtomicType.INT ? 32 : 64;
        int spare = Long.SIZE - bits;
        for (int i = 0; i < in.size; i++) {
            long value = low(in, i);
            if (value << spare >> spare != value) {
                throw overflow(type);
            }
            store(out, i, 0, value);
        }
    }

    static void unsigned(ColumnVector in, ColumnVector out, DataType type) {
        if (out instanceof IntVector) {
            integers(in, out, type);
            return;
        }
        long mask = in instanceof IntVector ? 0xFFFF_FFFFL : -1;
        for (int i = 0; i < in.size; i++) {
            store(out, i, 0, low(in, i) & mask);
        }
    }

    /** Integers or unscaled decimals, with {@code raise} more digits after the point. */
    static void rescale(ColumnVector in, ColumnVector out, int raise, DecimalType type) {
        if (raise == 0 && out instanceof LongVector longs && !(in instanceof WideVector)) {
            long bound = Decimals.power(type.precision());
            for (int i = 0; i < in.size; i++) {
                long value = low(in, i);
                if (value >= bound || value <= -bound) {
                    throw overflow(type);
                }
                longs.values[i] = value;
            }
            return;
        }
        Value result = new Value();
        for (int i = 0; i < in.size; i++) {
            long low = low(in, i);
            long high = in instanceof WideVector wide ? wide.highs[i] : low >> 63;
            if (!Decimals.fits(high, low, DecimalType.MAX_PRECISION)
                    || !Decimals.rescale(high, low, 0, RoundingMode.DOWN, raise, type.precision(), result)) {
                throw overflow(type);
            }
            store(out, i, result.high, result.low);
        }
    }

    /** Unscaled decimals in two's complement, of any length, with the highest byte first. */
    static void bigEndian(BytesVector in, ColumnVector out, DecimalType type) {
        byte[] bytes = in.data;
        for (int i = 0; i < in.size; i++) {
            int start = in.starts[i];
            int end = start + in.lengths[i];
            if (start == end) {
                throw Corruption.of("a decimal has no bytes");
            }
            long high = bytes[start] >> 7;
            long low = high;
            for (int at = start; at < end; at++) {
                if (high << 8 >> 8 != high) {
                    throw overflow(type);
                }
                high = high << 8 | low >>> 56;
                low = low << 8 | (bytes[at] & 255);
            }
            if (!Decimals.fits(high, low, type.precision())) {
                throw overflow(type);
            }
            store(out, i, high, low);
        }
    }

    static void floating(ColumnVector in, ColumnVector out) {
        for (int i = 0; i < in.size; i++) {
            if (in instanceof FloatVector floats) {
                ((DoubleVector) out).values[i] = floats.values[i];
                continue;
            }
            long value = low(in, i);
            double near = out instanceof FloatVector ? (float) value : (double) value;
            if ((long) near != value || value == Long.MAX_VALUE) {
                throw new SinterException(
                        "22003",
                        "the value " + value + " has more digits than a " + out.type.sql()
                                + " holds; give a schema, or read the file alone");
            }
            if (out instanceof FloatVector floats) {
                floats.values[i] = (float) near;
            } else {
                ((DoubleVector) out).values[i] = near;
            }
        }
    }

    private static long low(ColumnVector in, int row) {
        if (in instanceof IntVector ints) {
            return ints.values[row];
        }
        return in instanceof LongVector longs ? longs.values[row] : ((WideVector) in).lows[row];
    }

    private static void store(ColumnVector out, int row, long high, long low) {
        if (out instanceof LongVector longs) {
            longs.values[row] = low;
        } else if (out instanceof IntVector ints) {
            ints.values[row] = (int) low;
        } else {
            ((WideVector) out).highs[row] = high;
            ((WideVector) out).lows[row] = low;
        }
    }

    private static SinterException overflow(DataType type) {
        return new SinterException("22003", "a value does not fit the type " + type.sql());
    }
}

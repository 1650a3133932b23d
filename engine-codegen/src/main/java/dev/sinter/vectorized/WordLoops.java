package dev.sinter.vectorized;

import dev.sinter.vector.Hashing;
import dev.sinter.vector.Ordering;

/** The loops that compute a {@link WordColumn}. Each is a method of its own, which the JIT compiles quickly and only once. */
final class WordLoops {
    private WordLoops() {}

    static void load(int[] in, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = in[i];
        }
    }

    static void load(boolean[] in, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = in[i] ? 1 : 0;
        }
    }

    static void load(double[] in, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Double.doubleToRawLongBits(in[i]);
        }
    }

    static void load(float[] in, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Double.doubleToRawLongBits(in[i]);
        }
    }

    static void store(long[] in, int[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = (int) in[i];
        }
    }

    static void store(long[] in, boolean[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = in[i] != 0;
        }
    }

    static void store(long[] in, double[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Double.longBitsToDouble(in[i]);
        }
    }

    static void store(long[] in, float[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = (float) Double.longBitsToDouble(in[i]);
        }
    }

    @SuppressWarnings("ShortCircuitBoolean") // A branch would be mispredicted.
    static void either(boolean[] a, boolean[] b, boolean[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] | b[i];
        }
    }

    static void affine(long[] a, long factor, long offset, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * factor + offset;
        }
    }

    static void linear(long[] a, long factor, long[] b, long offset, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * factor + b[i] + offset;
        }
    }

    static void multiply(long[] a, long[] b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] * b[i];
        }
    }

    static void shift(long[] a, int bits, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = a[i] >> bits;
        }
    }

    static void combineHashes(long[] a, long[] b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Hashing.of(a[i]) + b[i];
        }
    }

    static void addDoubles(long[] a, long[] b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Double.doubleToRawLongBits(Double.longBitsToDouble(a[i]) + Double.longBitsToDouble(b[i]));
        }
    }

    static void subtractDoubles(long[] a, long[] b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Double.doubleToRawLongBits(Double.longBitsToDouble(a[i]) - Double.longBitsToDouble(b[i]));
        }
    }

    static void multiplyDoubles(long[] a, long[] b, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Double.doubleToRawLongBits(Double.longBitsToDouble(a[i]) * Double.longBitsToDouble(b[i]));
        }
    }

    static void sortable(long[] a, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Ordering.sortableBits(Double.longBitsToDouble(a[i]));
        }
    }

    static void hash(byte[] data, int[] starts, int[] lengths, long[] out, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = Hashing.of(data, starts[i], lengths[i]);
        }
    }

    /** Whether each word only repeats the sign of the one below it. */
    static boolean areSigns(long[] highs, long[] lows, int size) {
        long others = 0;
        for (int i = 0; i < size; i++) {
            others |= highs[i] ^ (lows[i] >> 63);
        }
        return others == 0;
    }

    /** The fewest bits that hold each value beside its sign. */
    static int bits(long[] a, int size) {
        long all = 0;
        for (int i = 0; i < size; i++) {
            all |= a[i] ^ (a[i] >> 63);
        }
        return Long.SIZE - Long.numberOfLeadingZeros(all);
    }

    static void lookUp(long[] codes, int[] table, int[] rows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[rows[i]] = table[(int) codes[rows[i]]];
        }
    }

    static void lookUp(long[] codes, long[] table, int[] rows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[rows[i]] = table[(int) codes[rows[i]]];
        }
    }

    static void copy(long[] in, int[] rows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[rows[i]] = in[rows[i]];
        }
    }

    static void copy(boolean[] in, int[] rows, int count, boolean[] out) {
        for (int i = 0; i < count; i++) {
            out[rows[i]] = in[rows[i]];
        }
    }

    static void fill(boolean flag, int[] rows, int count, boolean[] out) {
        for (int i = 0; i < count; i++) {
            out[rows[i]] = flag;
        }
    }
}

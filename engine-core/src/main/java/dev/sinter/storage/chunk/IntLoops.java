package dev.sinter.storage.chunk;

/**
 * Loops that the JIT turns into SIMD instructions on JDK 17 as well. For that, each works on ints alone, has one index for all
 * its arrays, and reduces only by adding.
 */
public final class IntLoops {
    /** The values that are added up in an int before it goes into a long. */
    private static final int BLOCK = 2048;

    private IntLoops() {}

    /** Adds a base to one of the four bytes of each int, counted from the top. A shift by a variable would be slower. */
    public static void takeByte(int[] quads, int which, int base, int[] out, int count) {
        int raise = 1 << (Byte.SIZE * which);
        for (int i = 0; i < count; i++) {
            out[i] = ((quads[i] * raise) >>> 24) + base;
        }
    }

    public static void add(int[] a, int[] b, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + b[i];
        }
    }

    public static void subtract(int[] a, int[] b, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] - b[i];
        }
    }

    public static void multiply(int[] a, int[] b, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] * b[i];
        }
    }

    /** The sum of the values' distances from {@code min}, which are unsigned and at most {@code span}. */
    public static long sumOfDistances(int[] values, int count, int min, long span) {
        boolean small = span < (1L << Integer.SIZE) / BLOCK;
        long sum = 0;
        for (int from = 0; from < count; from += BLOCK) {
            int to = Math.min(count, from + BLOCK);
            sum += small ? sumOfSmall(values, from, to, min) : sumByHalves(values, from, to, min);
        }
        return sum;
    }

    private static long sumOfSmall(int[] values, int from, int to, int min) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            // The JIT would move a subtraction out of the loop, and finds a sum with nothing else to do not worth
            // vectorising.
            sum += (values[i] - min) & Integer.MAX_VALUE;
        }
        return Integer.toUnsignedLong(sum);
    }

    private static long sumByHalves(int[] values, int from, int to, int min) {
        int lower = 0;
        int upper = 0;
        for (int i = from; i < to; i++) {
            int distance = values[i] - min;
            lower += distance & 0xFFFF;
            upper += distance >>> 16;
        }
        return lower + ((long) upper << 16);
    }

    /**
     * The least of {@code best} and the values, or the greatest if {@code flip} is -1 and not 0. No two of them may differ by
     * more than an int holds.
     */
    public static int least(int[] values, int count, int best, int flip) {
        int least = best ^ flip;
        if (countBelow(values, count, least, flip) > 0) {
            for (int i = 0; i < count; i++) {
                least = Math.min(least, values[i] ^ flip);
            }
        }
        return least ^ flip;
    }

    private static int countBelow(int[] values, int count, int bound, int flip) {
        int below = 0;
        for (int i = 0; i < count; i++) {
            below += ((values[i] ^ flip) - bound) >>> 31;
        }
        return below;
    }
}

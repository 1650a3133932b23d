package dev.sinter.files.parquet.write;

import java.util.Arrays;

/**
 * DELTA_BINARY_PACKED: a first value, then blocks of differences, each less the least of its block and packed in as few
 * bits as its miniblock needs. So 100, 101, 103, 104 become 100, then a least difference of 1, and the bits 0, 1, 0.
 */
final class DeltaEncoder {
    private static final int MINIBLOCK = 64;
    private static final int MINIBLOCKS = 4;
    private static final int BLOCK = MINIBLOCKS * MINIBLOCK;

    private final long[] differences = new long[BLOCK];

    /** Writes the first {@code count} values, at least one. Differences wrap around at {@code bits}, 32 or 64. */
    void write(long[] values, int count, int bits, Bytes target) {
        target.putVarying(BLOCK);
        target.putVarying(MINIBLOCKS);
        target.putVarying(count);
        putSigned(values[0], target);
        for (int from = 1; from < count; from += BLOCK) {
            writeBlock(values, from, Math.min(BLOCK, count - from), Long.SIZE - bits, target);
        }
    }

    private void writeBlock(long[] values, int from, int count, int unusedBits, Bytes target) {
        long least = subtract(values, from, count, unusedBits, differences);
        if (count < BLOCK) {
            Arrays.fill(differences, count, BLOCK, least);
        }
        putSigned(least, target);
        int widths = target.size;
        target.putInt(0);
        for (int start = 0; start < count; start += MINIBLOCK) {
            int width = BitPacker.widthOf(lower(differences, start, least));
            target.data[widths++] = (byte) width;
            BitPacker.pack(differences, start, MINIBLOCK / BitPacker.GROUP, width, target);
        }
    }

    /** Takes each value from the next, and returns the least difference. */
    private static long subtract(long[] values, int from, int count, int unusedBits, long[] out) {
        long least = Long.MAX_VALUE;
        long previous = values[from - 1];
        for (int i = 0; i < count; i++) {
            long value = values[from + i];
            long difference = (value - previous) << unusedBits >> unusedBits;
            out[i] = difference;
            least = difference < least ? difference : least;
            previous = value;
        }
        return least;
    }

    /** Lowers a miniblock, and returns every bit that is then set in it. */
    private static long lower(long[] values, int from, long by) {
        long bits = 0;
        for (int i = from; i < from + MINIBLOCK; i++) {
            values[i] -= by;
            bits |= values[i];
        }
        return bits;
    }

    private static void putSigned(long value, Bytes target) {
        target.putVarying(value << 1 ^ value >> 63);
    }
}

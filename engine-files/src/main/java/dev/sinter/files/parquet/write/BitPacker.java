package dev.sinter.files.parquet.write;

/** Packs numbers end to end in so many bits each, the lowest bits first. */
final class BitPacker {
    /** So many numbers end on a byte, whatever their width. */
    static final int GROUP = 8;

    private static final int WIDEST_IN_TWO_WORDS = 16;

    private BitPacker() {}

    /** The bits that an unsigned number needs. */
    static int widthOf(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    /** Packs whole groups of numbers, each of which fits the width. */
    static void pack(long[] values, int from, int groups, int width, Bytes target) {
        // Whole words are stored, and what they put past the end is overwritten later.
        target.reserve((long) groups * width + 2 * Long.BYTES);
        if (width > WIDEST_IN_TWO_WORDS) {
            packWide(values, from, from + groups * GROUP, width, target.data, target.size);
        } else if (width > 0) {
            packNarrow(values, from, from + groups * GROUP, width, target.data, target.size);
        }
        target.size += groups * width;
    }

    private static void packNarrow(long[] values, int from, int to, int width, byte[] out, int start) {
        int at = start;
        for (int i = from; i < to; i += GROUP) {
            long low = four(values, i, width);
            long high = four(values, i + 4, width);
            Bytes.setLong(out, at, low | high << 1 << (4 * width - 1));
            Bytes.setLong(out, at + Long.BYTES, high >>> (Long.SIZE - 4 * width));
            at += width;
        }
    }

    private static long four(long[] values, int at, int width) {
        return values[at] | values[at + 1] << width | (values[at + 2] | values[at + 3] << width) << (2 * width);
    }

    /** Stores the open word after every number, full or not, which is cheaper than a branch. */
    private static void packWide(long[] values, int from, int to, int width, byte[] out, int start) {
        int at = start;
        long word = 0;
        int held = 0;
        for (int i = from; i < to; i++) {
            long value = values[i];
            word |= value << held;
            Bytes.setLong(out, at, word);
            int filled = (held + width) >>> 6;
            word = (word & (filled - 1L)) | value >>> 1 >>> (63 - held);
            at += filled << 3;
            held = (held + width) & 63;
        }
        Bytes.setLong(out, at, word);
    }
}

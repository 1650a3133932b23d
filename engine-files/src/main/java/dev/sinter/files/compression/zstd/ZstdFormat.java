package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.Matches.word;

/** The format's constants, and how it lays numbers and bits out in bytes. */
final class ZstdFormat {
    static final int MAGIC = 0xFD2FB528;
    static final int LARGEST_BLOCK = 128 << 10;
    static final int BLOCK_HEADER_BYTES = 3;
    static final int LONGEST_HUFFMAN_CODE = 11;
    static final int LARGEST_WEIGHTS_LOG = 6;
    /** A sequence's offset value is this much more than its distance. Those up to it name a recent distance. */
    static final int RECENT_DISTANCES = 3;

    // How a block or its literals are stored.
    static final int RAW = 0;
    static final int REPEATED_BYTE = 1;
    static final int COMPRESSED = 2;

    /** Buffers have so many bytes to spare, since bytes are moved as whole words. */
    static final int PADDING = 16;

    private ZstdFormat() {}

    /** A little-endian number of up to eight bytes. */
    static long number(byte[] bytes, int at, int length) {
        long value = 0;
        for (int i = 0; i < length; i++) {
            value |= (bytes[at + i] & 255L) << (Byte.SIZE * i);
        }
        return value;
    }

    /** Returns where the number ends. */
    static int setNumber(byte[] bytes, int at, int length, long value) {
        for (int i = 0; i < length; i++) {
            bytes[at + i] = (byte) (value >>> (Byte.SIZE * i));
        }
        return at + length;
    }

    static int highestBit(int value) {
        return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(value);
    }

    /** A stream is read backwards, from below the highest bit that is set in its last byte. This is that bit's position. */
    static int streamTop(byte[] bytes, int start, int end) {
        require(end > start && bytes[end - 1] != 0, "a stream of bits has no end mark");
        return Byte.SIZE * (end - 1) + highestBit(bytes[end - 1] & 255);
    }

    /** At least 56 bits from below a position, at the top of a word. */
    static long bitsBelow(byte[] bytes, int position) {
        return word(bytes, (position >> 3) - 7) << (Byte.SIZE - (position & 7));
    }

    /** So many of a word's highest bits, which may be none. */
    static int top(long word, int count) {
        return (int) (word >>> 1 >>> ~count);
    }

    static void require(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalArgumentException(fault);
        }
    }
}

package dev.sinter.files.compression.zstd;

import dev.sinter.files.compression.Matches;

/** Writes bits, the lowest first, to an array that has a word to spare. Up to 56 may be added between two flushes. */
final class BitWriter {
    private final byte[] out;
    private int at;
    private long bits;
    private int held;

    BitWriter(byte[] out, int start) {
        this.out = out;
        at = start;
    }

    /** The value has no bits beyond the count. */
    void add(long value, int count) {
        bits |= value << held;
        held += count;
    }

    void flush() {
        Matches.setWord(out, at, bits);
        at += held >>> 3;
        bits >>>= held & ~7;
        held &= 7;
    }

    /** Pads the last byte, and returns where it ends. */
    int end() {
        flush();
        return held == 0 ? at : at + 1;
    }

    /** Ends a stream that will be read backwards, with the mark that tells where it begins. */
    int endWithMark() {
        add(1, 1);
        return end();
    }
}

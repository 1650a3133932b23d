package dev.sinter.function.random;

import java.util.Random;

/** Marsaglia's 64-bit xorshift generator, with the shifts and the scrambling of the seed that give Spark's numbers. */
final class XorShift extends Random {
    private static final long serialVersionUID = 1;
    private static final int SCRAMBLE = 0x3c074a61;

    private long state;

    XorShift(long seed) {
        super(0);
        int low = murmur(seed, SCRAMBLE);
        state = ((long) murmur(seed, low) << 32) | Integer.toUnsignedLong(low);
    }

    /** The 32-bit MurmurHash3 of a long's bytes, highest first. */
    private static int murmur(long value, int start) {
        long bytes = Long.reverseBytes(value);
        int hash = start;
        for (int shift = 0; shift < Long.SIZE; shift += Integer.SIZE) {
            int block = Integer.rotateLeft((int) (bytes >>> shift) * 0xcc9e2d51, 15) * 0x1b873593;
            hash = Integer.rotateLeft(hash ^ block, 13) * 5 + 0xe6546b64;
        }
        hash ^= Long.BYTES;
        hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
        return hash ^ (hash >>> 16);
    }

    @Override
    protected int next(int bits) {
        state ^= state << 21;
        state ^= state >>> 35;
        state ^= state << 4;
        return (int) (state & ((1L << bits) - 1));
    }
}

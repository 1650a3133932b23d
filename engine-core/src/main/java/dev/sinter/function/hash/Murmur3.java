package dev.sinter.function.hash;

/** MurmurHash3 of 32 bits, except that, as in Spark, each byte after the last whole word is a signed word itself. */
final class Murmur3 implements SeededHash {
    static final Murmur3 INSTANCE = new Murmur3();

    private Murmur3() {}

    @Override
    public long ofInt(int value, long seed) {
        return finish(mix((int) seed, value), Integer.BYTES);
    }

    @Override
    public long ofLong(long value, long seed) {
        return finish(mix(mix((int) seed, (int) value), (int) (value >>> 32)), Long.BYTES);
    }

    @Override
    public long ofBytes(byte[] bytes, int offset, int length, long seed) {
        int hash = (int) seed;
        int end = offset + length;
        int at = offset;
        for (; at <= end - Integer.BYTES; at += Integer.BYTES) {
            hash = mix(hash, (int) INTS.get(bytes, at));
        }
        for (; at < end; at++) {
            hash = mix(hash, bytes[at]);
        }
        return finish(hash, length);
    }

    private static int mix(int hash, int word) {
        return Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593), 13) * 5 + 0xE6546B64;
    }

    private static int finish(int state, int length) {
        int hash = state ^ length;
        hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
        hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
        return hash ^ (hash >>> 16);
    }
}

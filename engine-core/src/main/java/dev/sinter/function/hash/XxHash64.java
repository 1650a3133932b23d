package dev.sinter.function.hash;

/** The XXH64 algorithm. */
public final class XxHash64 implements SeededHash {
    public static final XxHash64 INSTANCE = new XxHash64();

    private static final long PRIME_1 = 0x9E3779B185EBCA87L;
    private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    private static final long PRIME_3 = 0x165667B19E3779F9L;
    private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
    private static final long PRIME_5 = 0x27D4EB2F165667C5L;
    private static final int STRIPE = 32;

    private XxHash64() {}

    @Override
    public long ofInt(int value, long seed) {
        return finish(addInt(seed + PRIME_5 + Integer.BYTES, value));
    }

    @Override
    public long ofLong(long value, long seed) {
        return finish(addLong(seed + PRIME_5 + Long.BYTES, value));
    }

    @Override
    public long ofBytes(byte[] bytes, int offset, int length, long seed) {
        int end = offset + length;
        int at = end - length % STRIPE;
        long hash = (length < STRIPE ? seed + PRIME_5 : stripes(bytes, offset, at, seed)) + length;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            hash = addLong(hash, (long) LONGS.get(bytes, at));
        }
        if (at <= end - Integer.BYTES) {
            hash = addInt(hash, (int) INTS.get(bytes, at));
            at += Integer.BYTES;
        }
        for (; at < end; at++) {
            hash = Long.rotateLeft(hash ^ ((bytes[at] & 0xFF) * PRIME_5), 11) * PRIME_1;
        }
        return finish(hash);
    }

    private static long stripes(byte[] bytes, int from, int end, long seed) {
        long first = seed + PRIME_1 + PRIME_2;
        long second = seed + PRIME_2;
        long third = seed;
        long fourth = seed - PRIME_1;
        for (int at = from; at < end; at += STRIPE) {
            first = round(first, (long) LONGS.get(bytes, at));
            second = round(second, (long) LONGS.get(bytes, at + 8));
            third = round(third, (long) LONGS.get(bytes, at + 16));
            fourth = round(fourth, (long) LONGS.get(bytes, at + 24));
        }
        long hash = Long.rotateLeft(first, 1)
                + Long.rotateLeft(second, 7)
                + Long.rotateLeft(third, 12)
                + Long.rotateLeft(fourth, 18);
        return merge(merge(merge(merge(hash, first), second), third), fourth);
    }

    private static long round(long lane, long word) {
        return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
    }

    private static long merge(long hash, long lane) {
        return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }

    private static long addLong(long hash, long word) {
        return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
    }

    private static long addInt(long hash, int word) {
        return Long.rotateLeft(hash ^ (Integer.toUnsignedLong(word) * PRIME_1), 23) * PRIME_2 + PRIME_3;
    }

    private static long finish(long state) {
        long hash = (state ^ (state >>> 33)) * PRIME_2;
        hash = (hash ^ (hash >>> 29)) * PRIME_3;
        return hash ^ (hash >>> 32);
    }
}

package dev.sinter.function.text;

/** Finds a long needle by a rolling hash, since comparing it at every offset can take the product of the lengths. */
final class RollingSearch {
    /** A needle of up to this length is compared about as fast as a byte is hashed. */
    static final int SHORT_NEEDLE = 256;

    private static final long FACTOR = 0x9E3779B97F4A7C15L;

    private RollingSearch() {}

    /** The first match among the offsets from {@code first} to {@code last}, going by 1 or -1; or -1 if there is none. */
    static int find(byte[] text, int first, int last, int step, byte[] needle, int needleAt, int length) {
        if ((long) step * (last - first) < 0) {
            return -1;
        }
        int trailing = step > 0 ? 0 : length - 1;
        long wanted = 0;
        long hash = 0;
        long weight = 1;
        for (int i = 0; i < length; i++) {
            wanted = wanted * FACTOR + needle[needleAt + trailing + i * step];
            hash = hash * FACTOR + text[first + trailing + i * step];
            weight *= FACTOR;
        }
        for (int at = first; ; at += step) {
            if (hash == wanted && ByteSearch.matchesAt(text, at, needle, needleAt, length)) {
                return at;
            }
            if (at == last) {
                return -1;
            }
            hash = hash * FACTOR + text[at + trailing + length * step] - weight * text[at + trailing];
        }
    }
}

package dev.sinter.function.text;

import java.util.Arrays;

/** Constant bytes to look for, padded so that a short one compares as a single word. */
final class Needle {
    private final byte[] padded;
    private final int length;

    Needle(byte[] bytes, int offset, int length) {
        this.padded = new byte[Math.max(length, Long.BYTES)];
        this.length = length;
        System.arraycopy(bytes, offset, padded, 0, length);
    }

    byte[] bytes() {
        return Arrays.copyOf(padded, length);
    }

    int length() {
        return length;
    }

    /** The text must have room for the needle at the offset. */
    boolean isAt(byte[] text, int at) {
        return ByteSearch.matchesAt(text, at, padded, 0, length);
    }

    /** Where the first occurrence ends, or {@code end} if there is none. */
    int endOfFirst(byte[] text, int from, int end) {
        int found = find(text, from, end);
        return found < 0 ? end : found + length;
    }

    int find(byte[] text, int from, int end) {
        return ByteSearch.find(text, from, end, padded, 0, length);
    }
}

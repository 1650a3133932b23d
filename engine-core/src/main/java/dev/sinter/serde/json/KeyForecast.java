package dev.sinter.serde.json;

import dev.sinter.serde.csv.SwarSearch;

/**
 * Remembers which short key came after the last two, since texts mostly repeat their keys. Comparing with a known key is
 * much quicker than searching for an unknown one's end, because the processor can go on without waiting for the answer.
 */
final class KeyForecast {
    private static final int BITS = 8;
    private static final int LONGEST = 2 * Long.BYTES;

    /** Three for each entry: the next entry and the key's length in two halves, then its first word and its last. */
    private final long[] entries = new long[3 << BITS];

    private int current;

    /** The length of the expected key with its quotes and its colon if that stands at a position, and otherwise 0. */
    int match(byte[] bytes, int at) {
        int index = 3 * current;
        long head = entries[index];
        int length = (int) head;
        long differences = (SwarSearch.at(bytes, at) ^ entries[index + 1])
                | (SwarSearch.at(bytes, at + Math.max(0, length - Long.BYTES)) ^ entries[index + 2]);
        if (length == 0 || leading(differences, length) != 0) {
            return 0;
        }
        current = (int) (head >>> Integer.SIZE);
        return length;
    }

    /** Takes a key without escapes that was not expected, between its opening quote and the end of its colon. */
    void learn(byte[] bytes, int from, int to) {
        int length = to - from;
        long first = SwarSearch.at(bytes, from);
        int hash = (int) (((leading(first, length) + length) * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - BITS));
        int next = ((current << (BITS / 2)) ^ hash) & ((1 << BITS) - 1);
        if (length <= LONGEST) {
            entries[3 * current] = (long) next << Integer.SIZE | length;
            entries[3 * current + 1] = first;
            entries[3 * current + 2] = SwarSearch.at(bytes, Math.max(from, to - Long.BYTES));
        }
        current = next;
    }

    /** Pushes out all but a word's first bytes. */
    private static long leading(long word, int count) {
        return word << (Byte.SIZE * Math.max(0, Long.BYTES - count));
    }
}

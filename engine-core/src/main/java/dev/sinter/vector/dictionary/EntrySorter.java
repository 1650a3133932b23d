package dev.sinter.vector.dictionary;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Sorts a dictionary's entries a few bytes at a time, as longs that hold those bytes above the entry's code. That reads
 * each entry once for each round, where a comparator would miss the cache at every comparison.
 */
final class EntrySorter {
    /** A byte plus one, so that 0 can stand for the end of an entry. */
    private static final int DIGIT_BITS = 9;

    /** Entries that agree in their first {@code depth} bytes. */
    private record Run(int from, int to, int depth) {}

    private EntrySorter() {}

    /** Each code's position in sort order. */
    static int[] ranks(Dictionary dictionary) {
        int codeBits = Integer.SIZE - Integer.numberOfLeadingZeros(dictionary.size());
        int digits = (Long.SIZE - 1 - codeBits) / DIGIT_BITS;
        long codeMask = (1L << codeBits) - 1;
        long[] keys = new long[dictionary.size()];
        Arrays.setAll(keys, code -> code);
        Deque<Run> unsorted = new ArrayDeque<>(List.of(new Run(0, keys.length, 0)));
        while (!unsorted.isEmpty()) {
            Run run = unsorted.pop();
            for (int i = run.from; i < run.to; i++) {
                int code = (int) (keys[i] & codeMask);
                keys[i] = prefix(dictionary, code, run.depth, digits) << codeBits | code;
            }
            Arrays.sort(keys, run.from, run.to);
            int start = run.from;
            for (int i = start + 1; i <= run.to; i++) {
                if (i == run.to || (keys[i] ^ keys[start]) > codeMask) {
                    // Entries are distinct, so those that tie have more bytes to tell them apart.
                    if (i - start > 1) {
                        unsorted.push(new Run(start, i, run.depth + digits));
                    }
                    start = i;
                }
            }
        }
        int[] ranks = new int[keys.length];
        for (int rank = 0; rank < keys.length; rank++) {
            ranks[(int) (keys[rank] & codeMask)] = rank;
        }
        return ranks;
    }

    private static long prefix(Dictionary dictionary, int code, int depth, int digits) {
        int from = dictionary.offsets[code] + depth;
        int end = dictionary.offsets[code + 1];
        long prefix = 0;
        for (int at = from; at < from + digits; at++) {
            prefix = prefix << DIGIT_BITS | (at < end ? (dictionary.data[at] & 0xFF) + 1 : 0);
        }
        return prefix;
    }
}

package dev.sinter.vector.dictionary;

import dev.sinter.vector.Ordering;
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

    /** Each code's position in sort order, given the positions that the first codes have among themselves. */
    static int[] ranks(Dictionary dictionary, int[] earlier) {
        int known = dictionary.size() - earlier.length <= earlier.length / 16 ? earlier.length : 0;
        int[] added = sorted(dictionary, known);
        int[] order = new int[known];
        for (int code = 0; code < known; code++) {
            order[earlier[code]] = code;
        }
        int[] ranks = new int[dictionary.size()];
        int placed = 0;
        for (int i = 0; i <= added.length; i++) {
            int end = i < added.length ? countBefore(dictionary, order, placed, added[i]) : known;
            for (; placed < end; placed++) {
                ranks[order[placed]] = placed + i;
            }
            if (i < added.length) {
                ranks[added[i]] = placed + i;
            }
        }
        return ranks;
    }

    /** How many of some sorted entries come before another. At least {@code least} do. */
    private static int countBefore(Dictionary dictionary, int[] order, int least, int code) {
        byte[] data = dictionary.data;
        int[] offsets = dictionary.offsets;
        int low = least;
        int high = order.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int other = order[middle];
            if (Ordering.compare(
                            data,
                            offsets[other],
                            dictionary.length(other),
                            data,
                            offsets[code],
                            dictionary.length(code))
                    < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The codes from {@code first} on, in the order of their entries. */
    private static int[] sorted(Dictionary dictionary, int first) {
        int codeBits = Integer.SIZE - Integer.numberOfLeadingZeros(dictionary.size());
        int digits = (Long.SIZE - 1 - codeBits) / DIGIT_BITS;
        long codeMask = (1L << codeBits) - 1;
        long[] keys = new long[dictionary.size() - first];
        Arrays.setAll(keys, i -> first + i);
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
        int[] codes = new int[keys.length];
        for (int rank = 0; rank < keys.length; rank++) {
            codes[rank] = (int) (keys[rank] & codeMask);
        }
        return codes;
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

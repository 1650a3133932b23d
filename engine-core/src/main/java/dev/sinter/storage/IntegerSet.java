package dev.sinter.storage;

import java.util.Arrays;

/**
 * A set of integers as a bitmap of fewer than 2<sup>31</sup> bits.
 *
 * @param min the integer that the first bit stands for
 * @param max the integer that the last bit stands for
 * @param bits the members from {@code min} to {@code max}
 * @param outside whether all other integers are members, or none
 */
@SuppressWarnings("ArrayRecordComponent")
record IntegerSet(long min, long max, long[] bits, boolean outside) {
    /** The integers that this set lacks. */
    IntegerSet complement() {
        long[] inverted = new long[bits.length];
        for (int word = 0; word < inverted.length; word++) {
            inverted[word] = ~bits[word];
        }
        return new IntegerSet(min, max, inverted, !outside);
    }

    /**
     * The same set with a bit for every integer from {@code low} to {@code high}, so that a test of those needs no
     * bounds; or this one, if that would take more than {@code maxBits}.
     */
    IntegerSet covering(long low, long high, long maxBits) {
        long first = Math.min(low, min);
        long last = Math.max(high, max);
        long span = last - first;
        if ((first == min && last == max) || span < 0 || span > maxBits || first < Long.MIN_VALUE + 64) {
            return this;
        }
        int wordsBefore = (int) ((min - first + 63) >>> 6);
        long origin = min - 64L * wordsBefore;
        long[] wider = new long[(int) ((last - origin) >>> 6) + 1];
        if (outside) {
            Arrays.fill(wider, -1L);
        }
        int lastWord = (int) ((max - min) >>> 6);
        System.arraycopy(bits, 0, wider, wordsBefore, lastWord);
        long own = -1L >>> ~(max - min);
        wider[wordsBefore + lastWord] = (bits[lastWord] & own) | (wider[wordsBefore + lastWord] & ~own);
        return new IntegerSet(origin, last, wider, outside);
    }

    /** Whether some integer from {@code low} to {@code high} is in the set if {@code member}, or not in it otherwise. */
    boolean hasAny(long low, long high, boolean member) {
        if ((low < min || high > max) && outside == member) {
            return true;
        }
        if (high < min || low > max) {
            return false;
        }
        int last = (int) (Math.min(high, max) - min);
        return nextBit((int) (Math.max(low, min) - min), last, member) >= 0;
    }

    /** The first bit from {@code first} to {@code last} that is set if {@code member}, or clear otherwise; or -1. */
    int nextBit(int first, int last, boolean member) {
        long flip = member ? 0 : -1;
        int word = first >>> 6;
        long found = (bits[word] ^ flip) & (-1L << first);
        while (found == 0 && word < last >>> 6) {
            found = bits[++word] ^ flip;
        }
        long bit = 64L * word + Long.numberOfTrailingZeros(found);
        return bit <= last ? (int) bit : -1;
    }
}

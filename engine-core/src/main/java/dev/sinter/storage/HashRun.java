package dev.sinter.storage;

import java.util.Arrays;
import java.util.function.LongPredicate;

/** The hashes of some rows' keys in ascending order, each with its row's id. Immutable. */
final class HashRun {
    private static final int DIGIT_BITS = 11;
    private static final int FEW = 1 << DIGIT_BITS;

    private final long firstId;
    private final long lastId;

    /** A hash, which is not negative, in the upper half; the distance from the first id in the lower. */
    private final long[] entries;

    private HashRun(long firstId, long lastId, long[] entries) {
        this.firstId = firstId;
        this.lastId = lastId;
        this.entries = entries;
    }

    /** Whether one run can have both ids. */
    static boolean spans(long firstId, long lastId) {
        return lastId - firstId <= Integer.MAX_VALUE;
    }

    /** Takes rows in the order of their ids. */
    static final class Builder {
        final long firstId;
        private final long[] entries;
        private long lastId;
        private int size;

        Builder(long firstId, int capacity) {
            this.firstId = firstId;
            this.lastId = firstId;
            entries = new long[capacity];
        }

        void add(int hash, long id) {
            entries[size++] = (long) hash << 32 | (id - firstId);
            lastId = id;
        }

        HashRun build() {
            return new HashRun(firstId, lastId, sorted(trimmed(entries, size)));
        }
    }

    private static long[] trimmed(long[] entries, int size) {
        return size == entries.length ? entries : Arrays.copyOf(entries, size);
    }

    /** A radix sort, which is several times as quick as comparing once there are many. */
    private static long[] sorted(long[] entries) {
        if (entries.length < FEW) {
            Arrays.sort(entries);
            return entries;
        }
        long[] from = entries;
        long[] to = new long[entries.length];
        for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
            distribute(from, to, shift);
            long[] spare = from;
            from = to;
            to = spare;
        }
        return from;
    }

    private static void distribute(long[] from, long[] to, int shift) {
        int[] next = new int[FEW + 1];
        for (long entry : from) {
            next[((int) (entry >>> shift) & (FEW - 1)) + 1]++;
        }
        for (int digit = 0; digit < FEW; digit++) {
            next[digit + 1] += next[digit];
        }
        for (long entry : from) {
            to[next[(int) (entry >>> shift) & (FEW - 1)]++] = entry;
        }
    }

    long firstId() {
        return firstId;
    }

    long lastId() {
        return lastId;
    }

    int size() {
        return entries.length;
    }

    int hash(int at) {
        return (int) (entries[at] >>> 32);
    }

    long id(int at) {
        return firstId + (int) entries[at];
    }

    /** The position of the first hash that is not less. Hashes are spread evenly, so it starts where that should be. */
    int search(int hash) {
        int low = (int) (((long) hash * entries.length) >>> 31);
        int high = low;
        for (int step = 4; low > 0 && hash(low - 1) >= hash; step *= 4) {
            high = low;
            low = Math.max(0, low - step);
        }
        for (int step = 4; high < entries.length && hash(high) < hash; step *= 4) {
            low = high;
            high = Math.min(entries.length, high + step);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (hash(middle) < hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The rows of this run and of one with later ids, without those that fail a test. */
    HashRun merged(HashRun later, LongPredicate kept) {
        long[] all = new long[size() + later.size()];
        long shift = later.firstId - firstId;
        int count = 0;
        for (int mine = 0, theirs = 0; mine + theirs < all.length; ) {
            boolean first = theirs == later.size() || (mine < size() && hash(mine) <= later.hash(theirs));
            long entry = first ? entries[mine++] : later.entries[theirs++] + shift;
            all[count] = entry;
            count += kept.test(firstId + (int) entry) ? 1 : 0;
        }
        return new HashRun(firstId, later.lastId, trimmed(all, count));
    }
}

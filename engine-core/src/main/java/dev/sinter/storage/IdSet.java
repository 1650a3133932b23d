package dev.sinter.storage;

import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;

/**
 * Row ids, as a bitmap for each block of adjacent ids that has one. All the rows of a table take a bit or so each, so
 * they can be deleted when memory is full. One thread fills it, and then any may read it.
 */
final class IdSet {
    private static final int BLOCK_BITS = 11;
    private static final int WORDS = 1 << (BLOCK_BITS - 6);
    private static final int BLOCK_BYTES = 8 * WORDS + 80;

    private final TreeMap<Long, long[]> blocks = new TreeMap<>();
    private long lastBlock = -1;
    private long[] lastBits = {};
    private long size;

    static IdSet of(long[] ids) {
        IdSet set = new IdSet();
        for (long id : ids) {
            set.add(id);
        }
        return set;
    }

    /** Takes over the ids of another set, which must not be used again. */
    void takeAll(IdSet other) {
        size += other.size;
        for (Map.Entry<Long, long[]> block : other.blocks.entrySet()) {
            long[] theirs = block.getValue();
            long[] own = blocks.putIfAbsent(block.getKey(), theirs);
            for (int word = 0; own != null && word < WORDS; word++) {
                size -= Long.bitCount(own[word] & theirs[word]);
                own[word] |= theirs[word];
            }
        }
    }

    void add(long id) {
        if (id >>> BLOCK_BITS != lastBlock) {
            lastBlock = id >>> BLOCK_BITS;
            lastBits = blocks.computeIfAbsent(lastBlock, unused -> new long[WORDS]);
        }
        int word = (int) (id >>> 6) & (WORDS - 1);
        size += (~lastBits[word] >>> id) & 1;
        lastBits[word] |= 1L << id;
    }

    boolean contains(long id) {
        long[] bits = blocks.get(id >>> BLOCK_BITS);
        return bits != null && (bits[(int) (id >>> 6) & (WORDS - 1)] >>> id & 1) != 0;
    }

    long size() {
        return size;
    }

    long retainedBytes() {
        return (long) BLOCK_BYTES * blocks.size();
    }

    long[] toArray() {
        long[] ids = new long[Math.toIntExact(size)];
        Cursor cursor = new Cursor();
        for (int i = 0; i < ids.length; i++) {
            ids[i] = cursor.next();
        }
        return ids;
    }

    /** Gives the ids in ascending order. */
    final class Cursor {
        private final Iterator<Map.Entry<Long, long[]>> rest = blocks.entrySet().iterator();
        private long[] bits = {};
        private long first;
        private int word = WORDS - 1;
        private long left;

        /** The next id, or -1 after the last. */
        long next() {
            while (left == 0) {
                if (word < WORDS - 1) {
                    word++;
                } else if (rest.hasNext()) {
                    Map.Entry<Long, long[]> block = rest.next();
                    first = block.getKey() << BLOCK_BITS;
                    bits = block.getValue();
                    word = 0;
                } else {
                    return -1;
                }
                left = bits[word];
            }
            long id = first + 64L * word + Long.numberOfTrailingZeros(left);
            left &= left - 1;
            return id;
        }
    }
}

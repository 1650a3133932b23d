package dev.sinter.database.table;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of row ids. It takes at most a bit for each id in its range, and next to nothing where all or none are
 * members. A set shares the chunks that it leaves alone with the one it was made from, so their difference is quick to find.
 */
final class IdBitmap {
    static final IdBitmap EMPTY = new IdBitmap(new long[0], new IdChunk[0], 0);

    /** Each chunk's first id, without its low bits; in rising order. */
    private final long[] keys;

    private final IdChunk[] chunks;
    private final long size;

    private IdBitmap(long[] keys, IdChunk[] chunks, long size) {
        this.keys = keys;
        this.chunks = chunks;
        this.size = size;
    }

    /** The ids from {@code from} up to {@code to}. */
    static IdBitmap range(long from, long to) {
        Chunks set = new Chunks(1);
        for (long key = from >>> IdChunk.BITS; from < to && key << IdChunk.BITS < to; key++) {
            set.add(key, IdChunk.range(offset(from, key), offset(to, key)));
        }
        return set.build();
    }

    private static int offset(long id, long key) {
        return (int) Math.max(0, Math.min(IdChunk.SIZE, id - (key << IdChunk.BITS)));
    }

    long size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    IdBitmap plus(IdBitmap other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        Chunks union = new Chunks(keys.length + 1);
        for (int i = 0, j = 0; i < keys.length || j < other.keys.length; ) {
            if (j == other.keys.length || (i < keys.length && keys[i] < other.keys[j])) {
                union.add(keys[i], chunks[i++]);
            } else if (i == keys.length || other.keys[j] < keys[i]) {
                union.add(other.keys[j], other.chunks[j++]);
            } else {
                union.add(keys[i], chunks[i++].plus(other.chunks[j++]));
            }
        }
        return union.build();
    }

    IdBitmap minus(IdBitmap other) {
        if (other.isEmpty()) {
            return this;
        }
        Chunks rest = new Chunks(keys.length);
        for (int i = 0, j = 0; i < keys.length; i++) {
            while (j < other.keys.length && other.keys[j] < keys[i]) {
                j++;
            }
            boolean shared = j < other.keys.length && other.keys[j] == keys[i];
            rest.add(keys[i], shared ? chunks[i].minus(other.chunks[j]) : chunks[i]);
        }
        return rest.build();
    }

    boolean containsAll(IdBitmap other) {
        return other.minus(this).isEmpty();
    }

    /** The members from {@code from} up to {@code to}. */
    IdBitmap within(long from, long to) {
        Chunks part = new Chunks(1);
        int found = Arrays.binarySearch(keys, from >>> IdChunk.BITS);
        for (int i = found < 0 ? -found - 1 : found;
                from < to && i < keys.length && keys[i] << IdChunk.BITS < to;
                i++) {
            part.add(keys[i], chunks[i].within(offset(from, keys[i]), offset(to, keys[i])));
        }
        return part.build();
    }

    /** Each member plus a distance. */
    IdBitmap shifted(long distance) {
        if (distance == 0) {
            return this;
        }
        Builder moved = new Builder();
        for (int i = 0; i < keys.length; i++) {
            long start = (keys[i] << IdChunk.BITS) + distance;
            int[] edges = chunks[i].runs();
            for (int run = 0; run < edges.length; run += 2) {
                moved.add(start + edges[run], start + edges[run + 1]);
            }
        }
        return moved.build();
    }

    /** In rising order. */
    void forEach(LongConsumer action) {
        for (int i = 0; i < keys.length; i++) {
            for (char member : chunks[i].members()) {
                action.accept((keys[i] << IdChunk.BITS) | member);
            }
        }
    }

    /** The ids from {@code from} up to {@code to} that are no members, counted from an origin and in rising order. */
    void forEachAbsent(long from, long to, long origin, LongConsumer action) {
        for (long key = from >>> IdChunk.BITS; from < to && key << IdChunk.BITS < to; key++) {
            int found = Arrays.binarySearch(keys, key);
            long[] words = found < 0 ? new long[IdChunk.WORDS] : chunks[found].words();
            long base = (key << IdChunk.BITS) - origin;
            int start = offset(from, key);
            int end = offset(to, key);
            for (int word = start >>> 6; word << 6 < end; word++) {
                for (long rest = ~words[word]; rest != 0; rest &= rest - 1) {
                    int absent = (word << 6) | Long.numberOfTrailingZeros(rest);
                    if (absent >= start && absent < end) {
                        action.accept(base + absent);
                    }
                }
            }
        }
    }

    long[] toArray() {
        long[] ids = new long[Math.toIntExact(size)];
        int[] next = {0};
        forEach(id -> ids[next[0]++] = id);
        return ids;
    }

    /** The number of chunks, and then each after the distance of its key from the one before. */
    void write(RecordOutput out) {
        out.number(keys.length);
        for (int i = 0; i < keys.length; i++) {
            out.number(keys[i] - (i == 0 ? 0 : keys[i - 1]));
            chunks[i].write(out);
        }
    }

    static IdBitmap read(RecordInput in) {
        Chunks set = new Chunks(1);
        long key = 0;
        for (int left = in.count(); left > 0; left--) {
            key += in.number();
            set.add(key, IdChunk.read(in));
        }
        return set.build();
    }

    Probe probe() {
        return new Probe();
    }

    Ranks ranks() {
        return new Ranks();
    }

    /** Tests ids, quickest in rising order. For one thread. */
    final class Probe {
        private long key = -1;
        private long @Nullable [] words;

        boolean contains(long id) {
            if (id >>> IdChunk.BITS != key) {
                key = id >>> IdChunk.BITS;
                int found = Arrays.binarySearch(keys, key);
                words = found < 0 ? null : chunks[found].words();
            }
            return words != null && ((words[(int) (id >>> 6) & (IdChunk.WORDS - 1)] >>> id) & 1) != 0;
        }
    }

    /** Finds members by their rank, quickest in rising order. For one thread. */
    final class Ranks {
        private int chunk = -1;
        private long firstRank;
        private char[] members = {};

        /** The member that so many others precede. */
        long id(long rank) {
            if (rank < firstRank || rank >= firstRank + members.length) {
                if (chunk < 0 || rank < firstRank) {
                    chunk = 0;
                    firstRank = 0;
                }
                while (rank >= firstRank + chunks[chunk].count) {
                    firstRank += chunks[chunk++].count;
                }
                members = chunks[chunk].members();
            }
            return (keys[chunk] << IdChunk.BITS) | members[(int) (rank - firstRank)];
        }
    }

    /** Gathers ids in any order. */
    static final class Builder {
        private final Map<Long, long[]> bits = new TreeMap<>();
        private long key = -1;
        private long[] words = {};

        void add(long id) {
            wordsOf(id >>> IdChunk.BITS)[(int) (id >>> 6) & (IdChunk.WORDS - 1)] |= 1L << id;
        }

        void add(long from, long to) {
            for (long chunk = from >>> IdChunk.BITS; chunk << IdChunk.BITS < to; chunk++) {
                IdChunk.set(wordsOf(chunk), offset(from, chunk), offset(to, chunk));
            }
        }

        private long[] wordsOf(long chunk) {
            if (chunk != key) {
                key = chunk;
                words = bits.computeIfAbsent(chunk, absent -> new long[IdChunk.WORDS]);
            }
            return words;
        }

        /** Called once, last. */
        IdBitmap build() {
            Chunks set = new Chunks(bits.size());
            bits.forEach((chunk, members) -> set.add(chunk, IdChunk.of(members)));
            return set.build();
        }
    }

    /** Gathers chunks in rising order. */
    private static final class Chunks {
        private long[] keys;
        private IdChunk[] chunks;
        private int count;
        private long size;

        Chunks(int capacity) {
            keys = new long[capacity];
            chunks = new IdChunk[capacity];
        }

        void add(long key, @Nullable IdChunk chunk) {
            if (chunk == null) {
                return;
            }
            if (count == keys.length) {
                keys = Arrays.copyOf(keys, 2 * count + 1);
                chunks = Arrays.copyOf(chunks, 2 * count + 1);
            }
            keys[count] = key;
            chunks[count++] = chunk;
            size += chunk.count;
        }

        IdBitmap build() {
            return count == 0 ? EMPTY : new IdBitmap(Arrays.copyOf(keys, count), Arrays.copyOf(chunks, count), size);
        }
    }
}

package dev.sinter.database.table;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The members of an {@link IdBitmap} among 65,536 adjacent ids: a list of them if they are few, and otherwise a bit for each. */
final class IdChunk {
    static final int BITS = 16;
    static final int SIZE = 1 << BITS;
    static final int WORDS = SIZE / Long.SIZE;
    static final IdChunk FULL = full();

    private static final int MOST_LISTED = 1024;
    private static final int MOST_RUNS = 2048;

    final int count;
    private final long @Nullable [] words;
    private final char @Nullable [] listed;

    private IdChunk(int count, long @Nullable [] words, char @Nullable [] listed) {
        this.count = count;
        this.words = words;
        this.listed = listed;
    }

    private static IdChunk full() {
        long[] words = new long[WORDS];
        Arrays.fill(words, -1L);
        return new IdChunk(SIZE, words, null);
    }

    /** The chunk of some bits, which it may keep; or null if none is set. */
    static @Nullable IdChunk of(long[] words) {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        if (count == 0 || count == SIZE) {
            return count == 0 ? null : FULL;
        }
        return count > MOST_LISTED ? new IdChunk(count, words, null) : new IdChunk(count, null, list(words, count));
    }

    /** The members from {@code from} up to {@code to}, of which there is at least one. */
    static IdChunk range(int from, int to) {
        int count = to - from;
        if (count == SIZE) {
            return FULL;
        } else if (count > MOST_LISTED) {
            long[] words = new long[WORDS];
            set(words, from, to);
            return new IdChunk(count, words, null);
        }
        char[] listed = new char[count];
        for (int i = 0; i < count; i++) {
            listed[i] = (char) (from + i);
        }
        return new IdChunk(count, null, listed);
    }

    static void set(long[] words, int from, int to) {
        for (int word = from >>> 6; word << 6 < to; word++) {
            long head = word == from >>> 6 ? -1L << from : -1L;
            words[word] |= word == to >>> 6 ? head & ~(-1L << to) : head;
        }
    }

    private static char[] list(long[] words, int count) {
        char[] members = new char[count];
        for (int word = 0, next = 0; next < count; word++) {
            for (long rest = words[word]; rest != 0; rest &= rest - 1) {
                members[next++] = (char) ((word << 6) | Long.numberOfTrailingZeros(rest));
            }
        }
        return members;
    }

    /** A bit for each id. The array must not be changed. */
    long[] words() {
        return words != null ? words : copyOfWords();
    }

    private long[] copyOfWords() {
        if (words != null) {
            return words.clone();
        }
        long[] bits = new long[WORDS];
        for (char member : members()) {
            bits[member >>> 6] |= 1L << member;
        }
        return bits;
    }

    /** In rising order. The array must not be changed. */
    char[] members() {
        return listed != null ? listed : list(words(), count);
    }

    IdChunk plus(IdChunk other) {
        long[] bits = copyOfWords();
        if (other.listed != null) {
            for (char member : other.listed) {
                bits[member >>> 6] |= 1L << member;
            }
        } else {
            long[] more = other.words();
            for (int i = 0; i < WORDS; i++) {
                bits[i] |= more[i];
            }
        }
        return Objects.requireNonNull(of(bits));
    }

    @Nullable
    IdChunk minus(IdChunk other) {
        return equals(other) ? null : masked(other, -1L);
    }

    @Nullable
    IdChunk within(int from, int to) {
        return to - from == SIZE ? this : masked(range(from, to), 0);
    }

    private @Nullable IdChunk masked(IdChunk mask, long flip) {
        long[] bits = copyOfWords();
        long[] kept = mask.words();
        for (int i = 0; i < WORDS; i++) {
            bits[i] &= kept[i] ^ flip;
        }
        return of(bits);
    }

    /** Where each run of adjacent members starts, and where it has ended. */
    int[] runs() {
        if (count == SIZE) {
            return new int[] {0, SIZE};
        }
        char[] members = members();
        int[] edges = new int[2 * count];
        int size = 0;
        for (char member : members) {
            if (size == 0 || edges[size - 1] != member) {
                edges[size] = member;
                size += 2;
            }
            edges[size - 1] = member + 1;
        }
        return Arrays.copyOf(edges, size);
    }

    /** The number of runs and then the distances between their edges; or 0 and the bits, if the runs are many. */
    void write(RecordOutput out) {
        int[] edges = runs();
        if (edges.length > 2 * MOST_RUNS) {
            out.number(0);
            for (long word : words()) {
                out.fixed(word, Long.BYTES);
            }
            return;
        }
        out.number(edges.length / 2);
        for (int i = 0; i < edges.length; i++) {
            out.number(edges[i] - (i == 0 ? 0 : edges[i - 1]));
        }
    }

    static IdChunk read(RecordInput in) {
        int runs = in.count();
        if (runs == 1) {
            int from = in.count();
            return range(from, from + in.count());
        }
        long[] words = new long[WORDS];
        for (int i = 0; runs == 0 && i < WORDS; i++) {
            words[i] = in.fixed(Long.BYTES);
        }
        for (int run = 0, end = 0; run < runs; run++) {
            int from = end + in.count();
            end = from + in.count();
            set(words, from, end);
        }
        return Objects.requireNonNull(of(words));
    }
}

package dev.sinter.files.parquet.page;

import static dev.sinter.files.compression.Matches.word;

import dev.sinter.files.compression.Matches;
import java.util.Arrays;

/**
 * Compresses to Snappy's raw format: literals, and copies of what lies up to 64 KB back. It takes a page in strides. After
 * a stride that hardly shrinks it passes over ever more bytes unseen, so that hashes, measurements and packed indexes cost
 * little more than copying them.
 */
final class SnappyEncoder {
    private static final int HASH_BITS = 14;
    /** More than a copy needs, since the shortest save little and cost as much time as any. */
    private static final int HASHED_BYTES = 5;

    static final int TABLE_BYTES = Character.BYTES << HASH_BITS;

    private static final int SHORTEST_COPY = 4;
    private static final int LONGEST_COPY = 64;
    private static final int LONGEST_SHORT_LITERAL = 60;
    /** Short, so that the JIT soon compiles the search as a method. */
    private static final int STRIDE = 2048;
    /** A stride is worth its time if it saves one part in so many. */
    private static final int LEAST_SAVING = 16;

    private static final int LONGEST_SKIP = 32 * STRIDE;

    /** For the hash of some bytes, the low 16 bits of where they were last seen. */
    private final char[] seen = new char[1 << HASH_BITS];

    /** The first byte that has not been written. */
    private int anchor;

    private int written;

    static long maxLength(int length) {
        return 48L + length + length / 6;
    }

    /**
     * Fills the output, which has room for {@link #maxLength}, from its start, and returns how far.
     *
     * @param unit as in {@link PageCompressor#compress(byte[], int, int, int)}
     */
    int compress(byte[] input, int offset, int length, int unit, byte[] output) {
        written = 0;
        int rest = length;
        for (; rest >= 128; rest >>>= 7) {
            output[written++] = (byte) (rest | 128);
        }
        output[written++] = (byte) rest;
        Arrays.fill(seen, (char) offset);
        anchor = offset;
        int end = offset + length;
        int last = end - Matches.MARGIN;
        int skip = 0;
        for (int at = offset + 1; at < last; ) {
            int lead = anchor - written;
            search(input, at, at + Math.min(STRIDE, last - at), last, unit, output);
            boolean paid = anchor - written - lead >= STRIDE / LEAST_SAVING;
            skip = paid ? 0 : Math.min(2 * skip + STRIDE / 2, LONGEST_SKIP);
            at = (int) Math.min(last, Math.max(anchor, (long) at + STRIDE) + skip);
        }
        return anchor == end ? written : literal(input, anchor, end - anchor, output, written);
    }

    /** Writes the copies that start between two positions, and the literals before them. */
    private void search(byte[] in, int from, int to, int last, int unit, byte[] out) {
        char[] table = seen;
        int start = anchor;
        int size = written;
        int misses = 0;
        // The margin is a whole number of units.
        for (int at = from + ((last - from) & (unit - 1)); at < to; ) {
            long word = word(in, at);
            int slot = (int) (Matches.hash(word, HASHED_BYTES) >>> (Long.SIZE - HASH_BITS));
            int distance = (char) (at - table[slot]);
            table[slot] = (char) at;
            if ((int) word != (int) word(in, at - distance) || distance == 0) {
                at += unit + ((misses++ >>> 5) & -unit);
                continue;
            }
            int end = Matches.end(in, at, distance, last);
            int pending = at - start;
            if (pending < Long.BYTES) {
                // An empty literal is written too, and then overwritten, which is cheaper than a branch.
                Matches.setWord(out, size, word(in, start) << 8 | ((pending - 1) << 2 & 255));
                size += pending + (-pending >>> 31);
            } else {
                size = literal(in, start, pending, out, size);
            }
            size = end - at <= LONGEST_COPY
                    ? copy(distance, end - at, out, size)
                    : copies(distance, end - at, out, size);
            at = end + ((last - end) & (unit - 1));
            start = end;
            misses = 0;
        }
        anchor = start;
        written = size;
    }

    private static int literal(byte[] in, int from, int length, byte[] out, int at) {
        int size = at + 1;
        if (length <= LONGEST_SHORT_LITERAL) {
            out[at] = (byte) ((length - 1) << 2);
        } else {
            for (int rest = length - 1; rest != 0; rest >>>= 8) {
                out[size++] = (byte) rest;
            }
            out[at] = (byte) ((LONGEST_SHORT_LITERAL - 2 + size - at) << 2);
        }
        System.arraycopy(in, from, out, size, length);
        return size + length;
    }

    /** Takes two bytes if it is under 12 bytes long and 2,048 away, or else three. Which is too irregular to branch on. */
    private static int copy(int distance, int length, byte[] out, int at) {
        int near = ((length - 12) & (distance - 2048)) >> 31;
        int nearTag = (distance >>> 8) << 5 | (length - SHORTEST_COPY) << 2 | 1;
        int farTag = (length - 1) << 2 | 2;
        out[at] = (byte) ((nearTag & near) | (farTag & ~near));
        out[at + 1] = (byte) distance;
        out[at + 2] = (byte) (distance >>> 8);
        return at + 3 + near;
    }

    private static int copies(int distance, int length, byte[] out, int at) {
        int size = at;
        for (int rest = length; rest > 0; ) {
            int part = rest <= LONGEST_COPY ? rest : Math.min(LONGEST_COPY, rest - SHORTEST_COPY);
            size = copy(distance, part, out, size);
            rest -= part;
        }
        return size;
    }
}

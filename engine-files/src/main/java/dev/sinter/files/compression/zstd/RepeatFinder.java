package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.Matches.word;
import static dev.sinter.files.compression.zstd.ZstdFormat.PADDING;

import dev.sinter.files.compression.Matches;
import dev.sinter.memory.HeapSizes;
import java.util.Arrays;

/**
 * Splits blocks into literals and sequences. It remembers where each hash of eight bytes was last seen, and each of five,
 * and takes the first match that it finds, the long kind before the short. Where it finds none it takes ever longer steps.
 */
final class RepeatFinder {
    static final int WINDOW_LOG = 21;

    private static final int LARGEST_TABLE_LOG = 15;
    private static final int SHORT_MATCH = 5;
    private static final int BEYOND_SHORT_MATCH = Long.SIZE - Byte.SIZE * SHORT_MATCH;
    /** Short, so that the JIT soon compiles the search as a method. */
    private static final int STRIDE = 1024;

    byte[] literals = {};
    int literalCount;
    /** For each: how many literals, how many bytes to copy, and the offset value. */
    int[] sequences = {};

    int sequenceCount;

    /** Positions by hash: for eight bytes at even places, and for five at odd ones. */
    private int[] seen = {};

    private int hashShift;
    private int frameStart;
    /** The first byte that is in no sequence yet. */
    private int anchor;
    /** That of the latest copy, which is cheap to name again, or 0 if the reader may not know it. */
    private int lastDistance;

    void startFrame(int start, int length) {
        int log = Math.min(LARGEST_TABLE_LOG, ZstdFormat.highestBit(length | 256));
        if (seen.length < 2 << log) {
            seen = new int[2 << log];
        }
        Arrays.fill(seen, 0, 2 << log, start);
        hashShift = Long.SIZE - log;
        int block = Math.min(
                ZstdFormat.LARGEST_BLOCK, 2 << ZstdFormat.highestBit(Math.min(length, ZstdFormat.LARGEST_BLOCK) | 1));
        if (literals.length < block + PADDING) {
            literals = new byte[block + PADDING];
            sequences = new int[3 * (block / SHORT_MATCH + 1)];
        }
        frameStart = start;
        lastDistance = 0;
    }

    /** To be called when a block's sequences are not written. */
    void forgetDistance() {
        lastDistance = 0;
    }

    long retainedBytes() {
        return HeapSizes.ofArray(literals.length)
                + HeapSizes.ofArray(4L * sequences.length)
                + HeapSizes.ofArray(4L * seen.length);
    }

    void find(byte[] in, int start, int end) {
        literalCount = 0;
        sequenceCount = 0;
        anchor = start;
        int last = end - Matches.MARGIN;
        for (int at = Math.max(start, frameStart + 1); at < last; ) {
            at = search(in, at, at + Math.min(STRIDE, last - at), last);
        }
        System.arraycopy(in, anchor, literals, literalCount, end - anchor);
        literalCount += end - anchor;
    }

    /** Finds the matches that start between two positions, and returns where to go on. */
    private int search(byte[] in, int from, int to, int last) {
        int[] table = seen;
        int at = from;
        while (at < to) {
            long word = word(in, at);
            int longSlot = longSlot(word);
            int shortSlot = shortSlot(word);
            int earlier = table[longSlot];
            int shortEarlier = table[shortSlot];
            table[longSlot] = at;
            table[shortSlot] = at;
            earlier = word(in, earlier) == word ? earlier : shortEarlier;
            int distance = at - earlier;
            if ((int) word(in, at + 1 - lastDistance) == (int) (word >>> Byte.SIZE) && lastDistance > 0) {
                // Records of one length that differ in a byte or so go on matching at the same distance.
                distance = lastDistance;
                at++;
            } else if ((word(in, earlier) ^ word) << BEYOND_SHORT_MATCH != 0 || distance >= 1 << WINDOW_LOG) {
                at += 1 + ((at - anchor) >> 6);
                continue;
            }
            at = take(in, at, distance, last);
        }
        return at;
    }

    private int longSlot(long word) {
        return 2 * (int) (Matches.hash(word, Long.BYTES) >>> hashShift);
    }

    private int shortSlot(long word) {
        return 2 * (int) (Matches.hash(word, SHORT_MATCH) >>> hashShift) + 1;
    }

    /** Extends a match both ways, makes it a sequence, and returns where it ends. */
    private int take(byte[] in, int at, int distance, int last) {
        int end = Matches.end(in, at, distance, last);
        int start = at;
        while (start > anchor && start - distance > frameStart && in[start - 1] == in[start - 1 - distance]) {
            start--;
        }
        add(in, start - anchor, end - start, distance);
        anchor = end;
        // The bytes inside a match are not searched, but a later match may well start at one of them.
        seen[longSlot(word(in, at + 2))] = at + 2;
        seen[longSlot(word(in, end - 2))] = end - 2;
        seen[shortSlot(word(in, end - 1))] = end - 1;
        return end;
    }

    private void add(byte[] in, int count, int length, int distance) {
        if (count <= Long.BYTES) {
            Matches.setWord(literals, literalCount, word(in, anchor));
        } else {
            System.arraycopy(in, anchor, literals, literalCount, count);
        }
        literalCount += count;
        int at = 3 * sequenceCount++;
        sequences[at] = count;
        sequences[at + 1] = length;
        sequences[at + 2] = distance == lastDistance && count > 0 ? 1 : distance + ZstdFormat.RECENT_DISTANCES;
        lastDistance = distance;
    }
}

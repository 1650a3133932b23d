package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.ZstdFormat.LONGEST_HUFFMAN_CODE;
import static dev.sinter.files.compression.zstd.ZstdFormat.bitsBelow;
import static dev.sinter.files.compression.zstd.ZstdFormat.require;
import static dev.sinter.files.compression.zstd.ZstdFormat.streamTop;

import dev.sinter.files.compression.Matches;
import java.util.Arrays;

/** Decodes literals. A code is described by weights: a byte of weight 3 has a code two bits shorter than the longest. */
final class HuffmanDecoder {
    private static final int[] WEIGHTS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    private static final int[] NO_EXTRA_BITS = new int[WEIGHTS.length];
    private static final int MOST_LISTED = 255;
    private static final int UNUSED_BITS = Long.SIZE - LONGEST_HUFFMAN_CODE;
    /** So many codes surely lie in one word. */
    private static final int CODES_IN_A_WORD = 5;
    /** The fast loop returns after so many bytes of each stream, so that the JIT compiles it as a method. */
    private static final int STRIDE = 40 * CODES_IN_A_WORD;

    /** By the next eleven bits: the byte, above the length of its code. */
    private final char[] table = new char[1 << LONGEST_HUFFMAN_CODE];

    private final int[] weights = new int[MOST_LISTED + 3];
    private final Distribution distribution = new Distribution();
    private final FseTable weightStates = new FseTable();
    /** For each of four streams: the position in bits. */
    private final int[] positions = new int[4];

    private boolean hasCode;

    void startFrame() {
        hasCode = false;
    }

    /** Reads the description of a code, and returns where it ends. */
    int readCode(byte[] in, int start) {
        int header = in[start] & 255;
        if (header < 128) {
            build(readCompressedWeights(in, start + 1, start + 1 + header));
            return start + 1 + header;
        }
        int count = header - 127;
        for (int i = 0; i < count; i++) {
            weights[i] = in[start + 1 + i / 2] >> (i % 2 == 0 ? 4 : 0) & 15;
        }
        build(count);
        return start + 1 + (count + 1) / 2;
    }

    /** Two states take turns until the bits run out. */
    private int readCompressedWeights(byte[] in, int start, int end) {
        int stream = distribution.read(in, start, ZstdFormat.LARGEST_WEIGHTS_LOG, WEIGHTS.length);
        weightStates.build(distribution, WEIGHTS, NO_EXTRA_BITS);
        int log = weightStates.log;
        int position = streamTop(in, stream, end);
        long entry = weightStates.entries[ZstdFormat.top(bitsBelow(in, position), log)];
        long other = weightStates.entries[ZstdFormat.top(bitsBelow(in, position - log), log)];
        position -= 2 * log;
        require(position >= Byte.SIZE * stream, "the weights of a code are cut short");
        int count = 0;
        while (position >= Byte.SIZE * stream) {
            require(count < MOST_LISTED - 1, "a code has too many weights");
            weights[count++] = FseTable.base(entry);
            long next = weightStates.entries[FseTable.next(entry, bitsBelow(in, position))];
            position -= FseTable.stateBits(entry);
            entry = other;
            other = next;
        }
        weights[count] = FseTable.base(entry);
        return count + 1;
    }

    /** The weight after the listed ones is what makes the code complete. */
    private void build(int listed) {
        int total = 0;
        for (int i = 0; i < listed; i++) {
            total += 1 << weights[i] >> 1;
        }
        int longest = ZstdFormat.highestBit(total) + 1;
        int rest = (1 << longest) - total;
        require(total > 0 && longest <= LONGEST_HUFFMAN_CODE && Integer.bitCount(rest) == 1, "a code is not complete");
        weights[listed] = ZstdFormat.highestBit(rest) + 1;
        int at = 0;
        for (int weight = 1; weight <= longest; weight++) {
            at = enter(weight, longest + 1 - weight, listed + 1, at);
        }
        hasCode = true;
    }

    private int enter(int weight, int length, int symbols, int start) {
        int at = start;
        int span = table.length >> length;
        for (int symbol = 0; symbol < symbols; symbol++) {
            if (weights[symbol] == weight) {
                Arrays.fill(table, at, at + span, (char) (symbol << 8 | length));
                at += span;
            }
        }
        return at;
    }

    /** Decodes {@code count} bytes to the start of the output, from one stream or four, by the latest code. */
    void decode(byte[] in, int start, int end, boolean fourStreams, byte[] out, int count) {
        require(hasCode, "literals refer to a code that has not been given");
        if (!fourStreams) {
            finishStream(in, start, streamTop(in, start, end), out, 0, count);
            return;
        }
        int[] starts = new int[positions.length + 1];
        starts[0] = start + 3 * Short.BYTES;
        for (int i = 0; i < positions.length; i++) {
            starts[i + 1] =
                    i == 3 ? end : starts[i] + (int) ZstdFormat.number(in, start + Short.BYTES * i, Short.BYTES);
            positions[i] = streamTop(in, starts[i], starts[i + 1]);
        }
        int part = (count + 3) / 4;
        int last = count - 3 * part;
        require(last >= 0, "too few literals for four streams");
        int done = 0;
        while (done < last - Long.BYTES) {
            done = decodeInTurns(in, out, done, Math.min(done + STRIDE, last - Long.BYTES), part);
        }
        for (int i = 0; i < positions.length; i++) {
            finishStream(in, starts[i], positions[i], out, i * part + done, Math.min(count, (i + 1) * part));
        }
    }

    /** Each code must be known before the next can be, so the processor is given the four streams to overlap. */
    private int decodeInTurns(byte[] in, byte[] out, int from, int to, int part) {
        int at = from;
        for (; at < to; at += CODES_IN_A_WORD) {
            for (int i = 0; i < 4; i++) {
                positions[i] = decodeWord(in, positions[i], out, at + i * part);
            }
        }
        return at;
    }

    private int decodeWord(byte[] in, int position, byte[] out, int at) {
        long word = bitsBelow(in, position);
        long first = table[(int) (word >>> UNUSED_BITS)];
        word <<= first;
        long second = table[(int) (word >>> UNUSED_BITS)];
        word <<= second;
        long third = table[(int) (word >>> UNUSED_BITS)];
        word <<= third;
        long fourth = table[(int) (word >>> UNUSED_BITS)];
        word <<= fourth;
        long fifth = table[(int) (word >>> UNUSED_BITS)];
        Matches.setWord(
                out, at, first >> 8 | second >> 8 << 8 | third >> 8 << 16 | fourth >> 8 << 24 | fifth >> 8 << 32);
        return position - ((int) (first + second + third + fourth + fifth) & 255);
    }

    private void finishStream(byte[] in, int start, int top, byte[] out, int from, int to) {
        int position = top;
        for (int at = from; at < to; at++) {
            int entry = table[(int) (bitsBelow(in, position) >>> UNUSED_BITS)];
            out[at] = (byte) (entry >> 8);
            position -= entry & 255;
        }
        require(position == Byte.SIZE * start, "literals do not end with their stream");
    }
}

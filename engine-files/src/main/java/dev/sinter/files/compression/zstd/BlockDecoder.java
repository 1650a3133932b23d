package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.Matches.setWord;
import static dev.sinter.files.compression.Matches.word;
import static dev.sinter.files.compression.zstd.ZstdFormat.PADDING;
import static dev.sinter.files.compression.zstd.ZstdFormat.require;

import java.util.Arrays;
import java.util.Objects;

/** Decodes the compressed blocks of a frame, one after another. */
final class BlockDecoder {
    private final HuffmanDecoder huffman = new HuffmanDecoder();
    private final SequenceDecoder sequences = new SequenceDecoder();
    /** A copy of the block with padding on both sides, so that positions in bits are small and words may reach over. */
    private byte[] block = {};

    private byte[] literals = {};
    private int literalCount;
    private int literalsUsed;
    private int frameStart;
    private int written;

    void startFrame(int outputStart) {
        frameStart = outputStart;
        huffman.startFrame();
        sequences.startFrame();
    }

    /** Writes from {@code at} up to at most {@code limit}, and returns how far. */
    int decode(byte[] input, int offset, int length, byte[] output, int at, int limit) {
        block = withRoom(block, PADDING + length);
        System.arraycopy(input, offset, block, PADDING, length);
        int end = PADDING + length;
        int count = sequences.open(block, readLiterals(end, Math.min(limit - at, ZstdFormat.LARGEST_BLOCK)), end);
        literalsUsed = 0;
        written = at;
        for (int done = 0; done < count; done += SequenceDecoder.BATCH) {
            int size = Math.min(SequenceDecoder.BATCH, count - done);
            sequences.decode(block, size);
            for (int i = 0; (i = runUsual(sequences.batch, i, 3 * size, output, limit)) < 3 * size; i += 3) {
                takeLiterals(sequences.batch[i], output, limit);
                copy(sequences.batch[i + 1], sequences.batch[i + 2], output, limit);
            }
        }
        if (count > 0) {
            sequences.requireEnd();
        }
        takeLiterals(literalCount - literalsUsed, output, limit);
        return written;
    }

    private static byte[] withRoom(byte[] buffer, int length) {
        return buffer.length >= length + PADDING
                ? buffer
                : new byte[Math.min(2 * length, ZstdFormat.LARGEST_BLOCK + PADDING) + PADDING];
    }

    /** Returns where the literals end in the block. */
    private int readLiterals(int blockEnd, int most) {
        long header = word(block, PADDING);
        int kind = (int) header & 3;
        int format = (int) header >> 2 & 3;
        int start;
        int stored;
        if (kind < ZstdFormat.COMPRESSED) {
            start = PADDING + (format % 2 == 0 ? 1 : format / 2 + 2);
            literalCount = (int) ZstdFormat.number(block, PADDING, start - PADDING) >> (format % 2 == 0 ? 3 : 4);
            stored = kind == ZstdFormat.RAW ? literalCount : 1;
        } else {
            start = PADDING + 2 + Math.max(1, format);
            int sizeBits = 6 + 4 * Math.max(1, format);
            literalCount = (int) (header >> 4) & ((1 << sizeBits) - 1);
            stored = (int) (header >> (4 + sizeBits)) & ((1 << sizeBits) - 1);
        }
        require(literalCount <= most && start + stored < blockEnd, "literals do not fit their block");
        literals = withRoom(literals, literalCount);
        if (kind == ZstdFormat.RAW) {
            System.arraycopy(block, start, literals, 0, literalCount);
        } else if (kind == ZstdFormat.REPEATED_BYTE) {
            Arrays.fill(literals, 0, literalCount, block[start]);
        } else {
            int streams = kind == ZstdFormat.COMPRESSED ? huffman.readCode(block, start) : start;
            huffman.decode(block, streams, start + stored, format > 0, literals, literalCount);
        }
        return start + stored;
    }

    /** Moves whole words, whose surplus the next overwrites. Stops at a sequence that is unusual, faulty or near the end. */
    private int runUsual(int[] batch, int from, int to, byte[] out, int limit) {
        byte[] source = literals;
        int used = literalsUsed;
        int at = written;
        int i = from;
        for (; i < to; i += 3) {
            int count = batch[i];
            int length = batch[i + 1];
            int distance = batch[i + 2];
            int target = at + count;
            if (((limit - PADDING - at - count - length)
                            | (literalCount - used - count)
                            | (distance - Long.BYTES)
                            | (target - frameStart - distance))
                    < 0) {
                break;
            }
            copyWords(source, used, out, at, count);
            copyWords(out, target - distance, out, target, length);
            used += count;
            at = target + length;
        }
        literalsUsed = used;
        written = at;
        return i;
    }

    private static void copyWords(byte[] source, int from, byte[] target, int to, int length) {
        int done = 0;
        do {
            setWord(target, to + done, word(source, from + done));
            setWord(target, to + done + Long.BYTES, word(source, from + done + Long.BYTES));
            done += PADDING;
        } while (done < length);
    }

    private void takeLiterals(int count, byte[] out, int limit) {
        Objects.checkFromIndexSize(literalsUsed, count, literalCount);
        Objects.checkFromIndexSize(written, count, limit);
        System.arraycopy(literals, literalsUsed, out, written, count);
        literalsUsed += count;
        written += count;
    }

    /** A copy may overlap its source, and then repeats it, so each piece can be twice as long as the one before. */
    private void copy(int length, int distance, byte[] out, int limit) {
        require(distance > 0 && distance <= written - frameStart, "a copy starts before its frame");
        Objects.checkFromIndexSize(written, length, limit);
        int from = written - distance;
        for (int end = written + length; written < end; ) {
            int piece = Math.min(written - from, end - written);
            System.arraycopy(out, from, out, written, piece);
            written += piece;
        }
    }
}

package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.ZstdFormat.BLOCK_HEADER_BYTES;
import static dev.sinter.files.compression.zstd.ZstdFormat.LARGEST_BLOCK;
import static dev.sinter.files.compression.zstd.ZstdFormat.setNumber;

/** Compresses an array to one frame, about as well as the reference does by default. One thread at a time uses it. */
public final class ZstdEncoder {
    /** Says that the content's size follows in four bytes, after the window's. */
    private static final int FLAGS = 0x80;

    private static final int LEAST_WINDOW_LOG = 10;
    /** For its literals' header, the descriptions of its tables, and a word. */
    private static final int MOST_OVERHEAD_OF_A_BLOCK = 1024;

    private final RepeatFinder matches = new RepeatFinder();
    private final HuffmanEncoder literals = new HuffmanEncoder();
    private final SequenceEncoder sequences = new SequenceEncoder();

    /** The room that the output needs. A block may grow by half before it is found to be better left raw. */
    public static long maxLength(int length) {
        return (long) length
                + BLOCK_HEADER_BYTES * (length / LARGEST_BLOCK + 1L)
                + Math.min(length, LARGEST_BLOCK)
                + MOST_OVERHEAD_OF_A_BLOCK;
    }

    public long retainedBytes() {
        // The tables of the entropy coders are small and fixed.
        return matches.retainedBytes() + (16 << 10);
    }

    /** Fills the output, which has room for {@link #maxLength}, from its start, and returns how far. */
    public int compress(byte[] input, int offset, int length, byte[] output) {
        int at = setNumber(output, 0, Integer.BYTES, ZstdFormat.MAGIC);
        output[at++] = (byte) FLAGS;
        output[at++] = (RepeatFinder.WINDOW_LOG - LEAST_WINDOW_LOG) << 3;
        at = setNumber(output, at, Integer.BYTES, length);
        matches.startFrame(offset, length);
        int done = 0;
        do {
            int size = Math.min(LARGEST_BLOCK, length - done);
            at = block(input, offset + done, size, done + size == length, output, at);
            done += size;
        } while (done < length);
        return at;
    }

    private int block(byte[] input, int from, int size, boolean last, byte[] output, int header) {
        int start = header + BLOCK_HEADER_BYTES;
        matches.find(input, from, from + size);
        int end = literals.write(matches.literals, matches.literalCount, output, start);
        end = sequences.write(matches.sequences, matches.sequenceCount, output, end);
        int kind = ZstdFormat.COMPRESSED;
        // A raw block is read much faster, which is worth more than a slight saving.
        if (end - start >= size - size / 64) {
            matches.forgetDistance();
            System.arraycopy(input, from, output, start, size);
            kind = ZstdFormat.RAW;
            end = start + size;
        }
        setNumber(output, header, BLOCK_HEADER_BYTES, (end - start) << 3 | kind << 1 | (last ? 1 : 0));
        return end;
    }
}

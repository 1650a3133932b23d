package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.ZstdFormat.setNumber;

import java.util.Arrays;

/** Writes the literals of a block, in a Huffman code if that saves enough. */
final class HuffmanEncoder {
    private static final int FEWEST_TO_ENCODE = 64;
    private static final int FEWEST_FOR_FOUR_STREAMS = 256;
    /** The loops return after so many bytes, so that the JIT compiles them as methods. */
    private static final int STRIDE = 256;
    /** One stride in so many is counted first, which tells whether the rest are worth it. */
    private static final int SAMPLING = 16;

    private final HuffmanCode code = new HuffmanCode();
    private final int[] counts = new int[256];

    /** Returns where the output ends. */
    int write(byte[] literals, int count, byte[] out, int start) {
        if (count >= FEWEST_TO_ENCODE && !looksRandom(literals, count)) {
            tally(literals, count, STRIDE);
            if (counts[literals[0] & 255] == count) {
                return setNumber(out, writeHeader(ZstdFormat.REPEATED_BYTE, count, out, start), 1, literals[0]);
            }
            int end = writeEncoded(literals, count, out, start);
            if (end >= 0) {
                return end;
            }
        }
        int at = writeHeader(ZstdFormat.RAW, count, out, start);
        System.arraycopy(literals, 0, out, at, count);
        return at + count;
    }

    private static int writeHeader(int kind, int count, byte[] out, int at) {
        if (count < 32) {
            return setNumber(out, at, 1, count << 3 | kind);
        }
        return count < 4096
                ? setNumber(out, at, 2, count << 4 | 1 << 2 | kind)
                : setNumber(out, at, 3, count << 4 | 3 << 2 | kind);
    }

    /** Whether two bytes of a sample are hardly more often equal than two random ones. */
    private boolean looksRandom(byte[] literals, int count) {
        if (count < 4 * SAMPLING * STRIDE) {
            return false;
        }
        tally(literals, count, SAMPLING * STRIDE);
        long total = 0;
        long pairs = 0;
        for (int times : counts) {
            total += times;
            pairs += times * (times - 1L);
        }
        return pairs * counts.length < total * total * 5 / 4;
    }

    private void tally(byte[] literals, int count, int step) {
        Arrays.fill(counts, 0);
        for (int from = 0; from < count; from += step) {
            tally(literals, from, Math.min(count, from + STRIDE), counts);
        }
    }

    private static void tally(byte[] literals, int from, int to, int[] counts) {
        for (int i = from; i < to; i++) {
            counts[literals[i] & 255]++;
        }
    }

    /** Returns -1 if it would save too little. */
    private int writeEncoded(byte[] literals, int count, byte[] out, int start) {
        int bytes = code.fit(counts) / Byte.SIZE;
        int format = count < FEWEST_FOR_FOUR_STREAMS ? 0 : count < 1 << 10 ? 1 : count < 1 << 14 ? 2 : 3;
        int headerBytes = 2 + Math.max(1, format);
        int at = code.describe(out, start + headerBytes);
        // The streams' lengths and ends take up to ten bytes more.
        if (at < 0 || at - start + bytes + 10 > count - count / 32) {
            return -1;
        }
        if (format == 0) {
            at = writeStream(literals, 0, count, out, at);
        } else {
            at = writeFourStreams(literals, count, out, at);
        }
        long stored = (long) at - start - headerBytes;
        setNumber(
                out,
                start,
                headerBytes,
                stored << (4 * headerBytes + 2) | count << 4 | format << 2 | ZstdFormat.COMPRESSED);
        return at;
    }

    private int writeFourStreams(byte[] literals, int count, byte[] out, int start) {
        int part = (count + 3) / 4;
        int at = start + 3 * Short.BYTES;
        for (int i = 0; i < 3; i++) {
            int end = writeStream(literals, i * part, (i + 1) * part, out, at);
            setNumber(out, start + Short.BYTES * i, Short.BYTES, end - at);
            at = end;
        }
        return writeStream(literals, 3 * part, count, out, at);
    }

    /** The reader goes backwards, so the last byte is written first. */
    private int writeStream(byte[] literals, int from, int to, byte[] out, int start) {
        BitWriter bits = new BitWriter(out, start);
        int end = to;
        while ((end - from) % 4 != 0) {
            int entry = code.codes[literals[--end] & 255];
            bits.add(entry >>> 8, entry & 255);
        }
        bits.flush();
        for (; end > from; end -= STRIDE) {
            encodeFours(literals, Math.max(from, end - STRIDE), end, code.codes, bits);
        }
        return bits.endWithMark();
    }

    private static void encodeFours(byte[] literals, int from, int to, int[] codes, BitWriter bits) {
        for (int i = to - 4; i >= from; i -= 4) {
            int first = codes[literals[i] & 255];
            int second = codes[literals[i + 1] & 255];
            int third = codes[literals[i + 2] & 255];
            int fourth = codes[literals[i + 3] & 255];
            // A shift heeds only the low bits of its distance, which are the code's length.
            long joined = (long) (first >>> 8) << second | second >>> 8;
            joined = (joined << third | third >>> 8) << fourth | fourth >>> 8;
            bits.add(joined, (first + second + third + fourth) & 255);
            bits.flush();
        }
    }
}

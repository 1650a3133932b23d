package dev.sinter.files.csv;

import dev.sinter.serde.csv.SwarSearch;

/** Lists the separators, quotes and control characters in a block of text, with hardly a branch on the text. */
final class StructuralIndexer {
    static final int BLOCK_BYTES = 4096;

    /** Multiplying by this moves the top bits of the eight bytes, in order, into the highest byte. */
    private static final long COLLECT = 0x0002040810204081L;

    private static final long LOWS = ~SwarSearch.TOPS;

    /** Adding this sets the top bit of every byte above a carriage return. */
    private static final long BEYOND_CONTROLS = (0x7F - '\r') * SwarSearch.ONES;

    /** So many positions are written for every 64 bytes, needed or not, since a loop of varying length is mispredicted. */
    private static final int USUAL_MARKS = 8;

    /** The positions that the last {@link #find} listed. */
    final int[] marks = new int[BLOCK_BYTES + USUAL_MARKS];

    /** Cleared when a block, or what follows it within 64 bytes, has a byte outside ASCII. */
    boolean ascii;

    private final long separators;
    private final long quotes;
    private long allBytes;

    StructuralIndexer(CsvDialect dialect) {
        separators = SwarSearch.repeat(dialect.separator());
        quotes = SwarSearch.repeat(dialect.quote());
    }

    /** Fills {@link #marks} and counts them. The array has 64 bytes to spare after the block. */
    int find(byte[] data, int from, int to) {
        int count = 0;
        allBytes = 0;
        for (int at = from; at < to; at += Long.SIZE) {
            count = list(marksIn(data, at) & (-1L >>> Math.max(0, at + Long.SIZE - to)), at, count);
        }
        ascii &= (allBytes & SwarSearch.TOPS) == 0;
        return count;
    }

    /** A bit for each of 64 bytes, set for a mark. */
    private long marksIn(byte[] data, int at) {
        long bits = 0;
        long all = allBytes;
        for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
            long word = SwarSearch.at(data, at + i);
            long low = word & LOWS;
            long others = (((low ^ separators) + LOWS) & ((low ^ quotes) + LOWS) & (low + BEYOND_CONTROLS)) | word;
            bits |= ((~others & SwarSearch.TOPS) * COLLECT) >>> 56 << i;
            all |= word;
        }
        allBytes = all;
        return bits;
    }

    private int list(long found, int first, int count) {
        int[] out = marks;
        long bits = found;
        for (int i = 0; i < USUAL_MARKS; i++) {
            out[count + i] = first + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
        }
        for (int i = count + USUAL_MARKS; bits != 0; bits &= bits - 1) {
            out[i++] = first + Long.numberOfTrailingZeros(bits);
        }
        return count + Long.bitCount(found);
    }
}

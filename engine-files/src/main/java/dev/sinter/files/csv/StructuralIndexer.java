package dev.sinter.files.csv;

import dev.sinter.serde.csv.SwarSearch;
import java.util.Arrays;

/** Lists the separators, quotes and control characters in a block of text, without branching on the text. */
final class StructuralIndexer {
    static final int BLOCK_BYTES = 4096;

    /** Multiplying by this moves the top bits of the eight bytes, in order, into the highest byte. */
    private static final long COLLECT = 0x0002040810204081L;

    /** The positions that the last {@link #find} listed. */
    final int[] marks = new int[BLOCK_BYTES];

    /** Cleared when a block has a byte outside ASCII. */
    boolean ascii;

    private final byte separator;
    private final byte quote;
    private final byte[] flags = new byte[BLOCK_BYTES];
    private final long[] bitmap = new long[BLOCK_BYTES / 64];

    StructuralIndexer(CsvDialect dialect) {
        separator = (byte) dialect.separator();
        quote = (byte) dialect.quote();
    }

    /** Fills {@link #marks} and counts them. The array has 8 bytes to spare after the block. */
    int find(byte[] data, int from, int to) {
        int length = to - from;
        int words = (length + 63) >>> 6;
        System.arraycopy(data, from, flags, 0, length);
        ascii = ascii && SwarSearch.skipAscii(data, from, to) == to;
        flag(flags, length, separator, quote);
        Arrays.fill(flags, length, 64 * words, (byte) 0);
        collect(flags, words, bitmap);
        return list(bitmap, words, from, marks);
    }

    /** Leaves only the top bit of each byte, set for a mark. It works in place, since only then is it vectorised. */
    private static void flag(byte[] bytes, int length, byte separator, byte quote) {
        for (int i = 0; i < length; i++) {
            int value = bytes[i];
            int borrows = ((value ^ separator) - 1) | ((value ^ quote) - 1) | (value - ('\r' + 1));
            bytes[i] = (byte) (borrows & (value ^ 0x80) & 0x80);
        }
    }

    private static void collect(byte[] flags, int words, long[] bitmap) {
        for (int word = 0; word < words; word++) {
            long bits = 0;
            for (int i = 0; i < 64; i += 8) {
                bits |= (SwarSearch.at(flags, 64 * word + i) * COLLECT) >>> 56 << i;
            }
            bitmap[word] = bits;
        }
    }

    private static int list(long[] bitmap, int words, int from, int[] out) {
        int count = 0;
        for (int word = 0; word < words; word++) {
            int first = from + 64 * word;
            for (long bits = bitmap[word]; bits != 0; bits &= bits - 1) {
                out[count++] = first + Long.numberOfTrailingZeros(bits);
            }
        }
        return count;
    }
}

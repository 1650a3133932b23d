package dev.sinter.function.text;

import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ShortBytes;
import java.util.Arrays;

/** Finds one run of bytes in another. In UTF-8 a match of whole characters always starts at a character. */
public final class ByteSearch {
    private static final int HALF_BLOCK = Long.SIZE / 2;
    /** Moves the top bit of each byte into the top byte. */
    private static final long GATHER_HIGH_BITS = 0x0002_0408_1020_4081L;

    private ByteSearch() {}

    /**
     * The first offset, from {@code from} on, at which the needle lies wholly before {@code end}; or -1. Eight offsets
     * at a time are tested for the needle's first, middle and last byte, which rules out nearly all of them without a branch.
     */
    public static int find(byte[] text, int from, int end, byte[] needle, int needleAt, int length) {
        int lastStart = end - length;
        if (length == 0) {
            return from <= end ? from : -1;
        }
        if (length > RollingSearch.SHORT_NEEDLE) {
            return RollingSearch.find(text, from, lastStart, 1, needle, needleAt, length);
        }
        long firsts = (needle[needleAt] & 0xFFL) * Utf8.LOW_BITS;
        long middles = (needle[needleAt + length / 2] & 0xFFL) * Utf8.LOW_BITS;
        long lasts = (needle[needleAt + length - 1] & 0xFFL) * Utf8.LOW_BITS;
        // A word may reach past the end of the text, as long as it stays inside the array.
        int lastWord = Math.min(lastStart, text.length - length - (Long.BYTES - 1));
        int at = from;
        while (at <= lastWord) {
            long candidates = candidates(text, at, length, firsts, middles, lasts);
            while (candidates == 0 && at + Long.BYTES <= lastWord) {
                at += Long.BYTES;
                candidates = candidates(text, at, length, firsts, middles, lasts);
            }
            while (candidates != 0) {
                int start = at + (Long.numberOfTrailingZeros(candidates) >>> 3);
                if (start > lastStart) {
                    return -1;
                }
                if (matchesAt(text, start, needle, needleAt, length)) {
                    return start;
                }
                candidates &= candidates - 1;
            }
            at += Long.BYTES;
        }
        for (; at <= lastStart; at++) {
            if (matchesAt(text, at, needle, needleAt, length)) {
                return at;
            }
        }
        return -1;
    }

    /** Fills an empty vector with the pieces of a text between the first {@code cuts} places of a byte. */
    public static void cut(byte[] text, int at, int length, byte delimiter, int cuts, BytesVector pieces) {
        int copy = pieces.takeBytes(length);
        ShortBytes.append(text, at, pieces.data, copy, length);
        int count = 0;
        int start = 0;
        for (int block = 0; block < length && count < cuts; block += Long.SIZE) {
            long places = placesOf(delimiter, text, at + block, Math.min(Long.SIZE, length - block));
            for (; places != 0 && count < cuts; places &= places - 1) {
                int place = block + Long.numberOfTrailingZeros(places);
                setPiece(pieces, count++, copy + start, place - start);
                start = place + 1;
            }
        }
        setPiece(pieces, count, copy + start, length - start);
        pieces.size = count + 1;
    }

    private static void setPiece(BytesVector pieces, int row, int start, int length) {
        if (row == pieces.starts.length) {
            pieces.ensureCapacity(row + 1L);
        }
        pieces.starts[row] = start;
        pieces.lengths[row] = length;
    }

    /** A bit for each of 1 to 64 bytes, which is set where it is the one sought. */
    private static long placesOf(byte sought, byte[] text, int at, int length) {
        long places = 0;
        if (at + length <= text.length - HALF_BLOCK) {
            long pattern = (sought & 0xFFL) * Utf8.LOW_BITS;
            places = placesInHalf(pattern, text, at);
            if (length > HALF_BLOCK) {
                places |= placesInHalf(pattern, text, at + HALF_BLOCK) << HALF_BLOCK;
            }
            return places & (-1L >>> -length);
        }
        for (int i = 0; i < length; i++) {
            places |= text[at + i] == sought ? 1L << i : 0;
        }
        return places;
    }

    private static long placesInHalf(long pattern, byte[] text, int at) {
        long places = 0;
        for (int i = 0; i < HALF_BLOCK; i += Long.BYTES) {
            places |= ((sameBytes(Utf8.word(text, at + i), pattern) * GATHER_HIGH_BITS) >>> 56) << i;
        }
        return places;
    }

    /** Puts one byte in the place of another in the first bytes of an array, which has seven to spare after them. */
    public static void exchange(byte[] text, int length, byte sought, byte with) {
        long pattern = (sought & 0xFFL) * Utf8.LOW_BITS;
        long change = (sought ^ with) & 0xFFL;
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = Utf8.word(text, at);
            Utf8.putWord(text, at, word ^ ((sameBytes(word, pattern) >>> 7) * change));
        }
    }

    /** The top bit of each byte in which two words agree. */
    private static long sameBytes(long left, long right) {
        long differences = left ^ right;
        return ~(((differences & ~Utf8.HIGH_BITS) + ~Utf8.HIGH_BITS) | differences) & Utf8.HIGH_BITS;
    }

    private static long candidates(byte[] text, int at, int length, long firsts, long middles, long lasts) {
        long differences = (Utf8.word(text, at) ^ firsts)
                | (Utf8.word(text, at + length / 2) ^ middles)
                | (Utf8.word(text, at + length - 1) ^ lasts);
        return (differences - Utf8.LOW_BITS) & ~differences & Utf8.HIGH_BITS;
    }

    /** Whether the needle lies at an offset, where the text must have room for it. */
    static boolean matchesAt(byte[] text, int at, byte[] needle, int needleAt, int length) {
        if (length <= Long.BYTES && at <= text.length - Long.BYTES && needleAt <= needle.length - Long.BYTES) {
            long differences = Utf8.word(text, at) ^ Utf8.word(needle, needleAt);
            return Long.numberOfTrailingZeros(differences) >= Byte.SIZE * length;
        }
        return Arrays.equals(text, at, at + length, needle, needleAt, needleAt + length);
    }

    /** As {@link #find}, for the occurrence of this number from 1. Occurrences may overlap. */
    static int findNth(byte[] text, int from, int end, byte[] needle, int needleAt, int length, int number) {
        int found = find(text, from, end, needle, needleAt, length);
        for (int left = number - 1; left > 0 && found >= 0; left--) {
            found = find(text, found + 1, end, needle, needleAt, length);
        }
        return found;
    }

    /** As {@link #findNth}, going back from {@code last}, where there must be room for the needle, to {@code first}. */
    static int findNthBack(byte[] text, int first, int last, byte[] needle, int needleAt, int length, long number) {
        long left = number;
        for (int at = last; at >= first; at--) {
            if (length > RollingSearch.SHORT_NEEDLE) {
                at = RollingSearch.find(text, at, first, -1, needle, needleAt, length);
                if (at < 0) {
                    return -1;
                }
            }
            if (matchesAt(text, at, needle, needleAt, length) && --left == 0) {
                return at;
            }
        }
        return -1;
    }
}

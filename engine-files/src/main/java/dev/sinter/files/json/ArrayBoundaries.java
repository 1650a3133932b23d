package dev.sinter.files.json;

import static dev.sinter.serde.csv.SwarSearch.ONES;
import static dev.sinter.serde.csv.SwarSearch.TOPS;

import dev.sinter.files.access.DataFile;
import dev.sinter.serde.csv.SwarSearch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds where records end in a file that is one large array. Nothing near a brace tells whether it closes a record, closes
 * an inner object, or stands in a string. So the quotes and brackets of each share of the bytes are counted, by the worker
 * that is about to read it, twice over: as if the share began outside a string, and as if it began inside one. Adding up
 * the counts of the shares before it gives the true depth at a share's start.
 *
 * <p>There are no boundaries after the array's end, nor after a string in single quotes.
 */
final class ArrayBoundaries {
    private static final int BUFFER_BYTES = 128 << 10;
    private static final int SEARCH_BYTES = 8 << 10;
    private static final long LOWS = ~TOPS;

    /** A depth that stands for an unknown one. */
    private static final long LOST = Long.MIN_VALUE / 2;

    private final DataFile data;
    private final int shareBytes;
    private final Share[] shares;

    /** The depth at the start of each of the first {@link #known} shares, and whether that lies in a string. */
    private final long[] depths;

    private final boolean[] inStrings;
    private int known = 1;

    ArrayBoundaries(DataFile data, int shareBytes, int count) {
        this.data = data;
        this.shareBytes = shareBytes;
        shares = new Share[count];
        for (int i = 0; i < count; i++) {
            shares[i] = new Share(i);
        }
        depths = new long[count];
        inStrings = new boolean[count];
    }

    /** The position after the first record that ends in a share other than the first, or -1. */
    long firstIn(int share, Runnable poll) {
        // The next boundary will need this share's counts. Other workers are counting the earlier ones meanwhile.
        if (share + 1 < shares.length) {
            shares[share].counts(poll);
        }
        return following(share, poll);
    }

    /** As {@link #firstIn}, for a share that another worker is to read. */
    long following(int share, Runnable poll) {
        long depth;
        boolean inString;
        for (int next; (next = known()) <= share; ) {
            extend(next, shares[next - 1].counts(poll));
        }
        synchronized (this) {
            depth = depths[share];
            inString = inStrings[share];
        }
        if (depth == LOST) {
            return -1;
        }
        Counts search = new Counts(inString, depth);
        search.stopsAtRecord = true;
        long end = count(share, search, SEARCH_BYTES, poll);
        return search.lowest[0] == LOST ? -1 : end;
    }

    private synchronized int known() {
        return known;
    }

    private synchronized void extend(int share, Counts before) {
        if (share == known) {
            int side = inStrings[share - 1] ? 1 : 0;
            long depth = depths[share - 1];
            boolean lost = depth == LOST || depth + before.lowest[side] < 1;
            depths[share] = lost ? LOST : depth + before.depths[side];
            inStrings[share] = inStrings[share - 1] ^ (before.side == 1);
            known++;
        }
    }

    /** Counts a share, and returns the position at which that stopped early, or -1. */
    private long count(int share, Counts counts, int bufferBytes, Runnable poll) {
        long from = (long) share * shareBytes;
        long to = Math.min(data.size(), from + shareBytes);
        byte[] buffer = new byte[Math.min(bufferBytes, shareBytes) + 2 * Long.BYTES];
        counts.passed = isEscaped(from, buffer, poll) ? 1 : 0;
        for (long at = from; at < to; ) {
            poll.run();
            int length = (int) Math.min(buffer.length - 2 * Long.BYTES, to - at);
            data.read(at, buffer, 0, length);
            Arrays.fill(buffer, length, length + Long.BYTES, (byte) ' ');
            int end = counts.add(buffer, length);
            if (end >= 0) {
                return at + end;
            }
            at += length;
        }
        return -1;
    }

    /** Whether an odd number of backslashes stand before a position. */
    private boolean isEscaped(long position, byte[] buffer, Runnable poll) {
        boolean odd = false;
        for (long end = position, step = 1; end > 0; step = buffer.length) {
            poll.run();
            int length = (int) Math.min(step, end);
            end -= length;
            data.read(end, buffer, 0, length);
            for (int i = length - 1; i >= 0; i--, odd = !odd) {
                if (buffer[i] != '\\') {
                    return odd;
                }
            }
        }
        return odd;
    }

    private final class Share {
        private final int index;
        private @Nullable Counts counts;

        Share(int index) {
            this.index = index;
        }

        synchronized Counts counts(Runnable poll) {
            if (counts == null) {
                Counts fresh = new Counts(false, 0);
                count(index, fresh, BUFFER_BYTES, poll);
                counts = fresh;
            }
            return counts;
        }
    }

    /** The brackets after an even number of quotes, at index 0, and those after an odd number. */
    private static final class Counts {
        final long[] depths = new long[2];

        /** The least depth that a closing bracket has left. */
        final long[] lowest = {Integer.MAX_VALUE, Integer.MAX_VALUE};

        int side;
        boolean stopsAtRecord;

        /** How many of the next bytes are escaped. */
        int passed;

        Counts(boolean inString, long depth) {
            side = inString ? 1 : 0;
            depths[0] = depth;
        }

        /** Returns the position at which it has stopped, or -1. A word of spaces follows the bytes. */
        int add(byte[] bytes, int length) {
            int at = passed;
            passed = 0;
            while ((at = nextMark(bytes, at, length)) < length) {
                if (bytes[at] == '\\') {
                    at++;
                    passed = at == length ? 1 : 0;
                } else if (take(bytes[at])) {
                    return at + 1;
                }
                at++;
            }
            return -1;
        }

        /** Counts the quotes up to the next bracket, backslash, apostrophe or one of a few bytes that are like them. */
        private int nextMark(byte[] bytes, int from, int length) {
            int quotes = side;
            int at = from;
            for (; at < length; at += Long.BYTES) {
                long word = SwarSearch.at(bytes, at);
                long folded = (word | (0x20 * ONES)) & LOWS;
                // With the bit of case set, the brackets and the backslash are 7B, 7C and 7D.
                long marks = ((folded + 5 * ONES) & ~word & TOPS) | equal(word, '\'');
                if (marks != 0) {
                    quotes += Long.bitCount(equal(word, '"') & (marks - 1) & ~marks);
                    at += Long.numberOfTrailingZeros(marks) >>> 3;
                    break;
                }
                quotes += Long.bitCount(equal(word, '"'));
            }
            side = quotes & 1;
            return at;
        }

        private static long equal(long word, char mark) {
            long differences = word ^ (mark * ONES);
            return ~(((differences & LOWS) + LOWS) | differences) & TOPS;
        }

        /** Says whether to stop. */
        private boolean take(byte mark) {
            if (mark == '{' || mark == '[') {
                depths[side]++;
            } else if (mark == '}' || mark == ']') {
                lowest[side] = Math.min(lowest[side], --depths[side]);
            } else if (mark == '\'') {
                lowest[side] = LOST;
            }
            if (!stopsAtRecord || side == 1) {
                return false;
            }
            lowest[0] = lowest[0] < 1 ? LOST : lowest[0];
            return lowest[0] == LOST || (mark == '}' && depths[0] == 1);
        }
    }
}

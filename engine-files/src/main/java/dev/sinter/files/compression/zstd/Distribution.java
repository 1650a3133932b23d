package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.ZstdFormat.highestBit;
import static dev.sinter.files.compression.zstd.ZstdFormat.require;

import dev.sinter.files.compression.Matches;
import java.util.Arrays;

/** How the states of an FSE table are shared among its symbols, the frequent ones getting more. */
final class Distribution {
    static final int MOST_SYMBOLS = 64;
    static final int MOST_STATES = 512;

    private static final int LEAST_LOG = 5;
    /** The share of a symbol that is too rare to deserve the one state that it gets. */
    private static final int RARE = -1;

    /** There are two to this power states. */
    int log;

    int symbols;
    private final int[] shares = new int[MOST_SYMBOLS];

    /** From pairs: so many symbols in a row, and the share of each. */
    static Distribution ofRuns(int log, int... runs) {
        Distribution distribution = new Distribution();
        distribution.log = log;
        for (int i = 0; i < runs.length; i += 2) {
            Arrays.fill(distribution.shares, distribution.symbols, distribution.symbols + runs[i], runs[i + 1]);
            distribution.symbols += runs[i];
        }
        return distribution;
    }

    int statesOf(int symbol) {
        return Math.abs(shares[symbol]);
    }

    /** One state, for the only symbol. */
    void setSingle(int symbol) {
        Arrays.fill(shares, 0);
        shares[symbol] = 1;
        symbols = symbol + 1;
        log = 0;
    }

    /** Follows how often each symbol occurs, {@code total} times in all. */
    void fit(int[] counts, int total, int largestLog) {
        int distinct = 0;
        for (int symbol = 0; symbol < counts.length; symbol++) {
            if (counts[symbol] > 0) {
                distinct++;
                symbols = symbol + 1;
            }
        }
        if (distinct == 1) {
            setSingle(symbols - 1);
            return;
        }
        log = Math.min(largestLog, Math.max(LEAST_LOG, Math.max(highestBit(total) - 2, highestBit(distinct) + 2)));
        int left = 1 << log;
        for (int symbol = 0; symbol < symbols; symbol++) {
            int share = ((counts[symbol] << log) + total / 2) / total;
            shares[symbol] = counts[symbol] == 0 ? 0 : Math.max(1, share);
            left -= shares[symbol];
        }
        // What rounding left over, or took too much, matters least to the largest share.
        while (left != 0) {
            int largest = largest();
            int change = Math.max(left, -1 - shares[largest] / 8);
            shares[largest] += change;
            left -= change;
        }
    }

    private int largest() {
        int largest = 0;
        for (int symbol = 1; symbol < symbols; symbol++) {
            largest = shares[symbol] > shares[largest] ? symbol : largest;
        }
        return largest;
    }

    /** Gives each state its symbol. A symbol's states are scattered, and those of rare ones come last. */
    void spread(byte[] symbolOfState) {
        int size = 1 << log;
        int usual = size;
        for (int symbol = 0; symbol < symbols; symbol++) {
            if (shares[symbol] == RARE) {
                symbolOfState[--usual] = (byte) symbol;
            }
        }
        int step = (size >> 1) + (size >> 3) + 3;
        int state = 0;
        for (int symbol = 0; symbol < symbols; symbol++) {
            for (int i = 0; i < shares[symbol]; i++) {
                symbolOfState[state] = (byte) symbol;
                do {
                    state = (state + step) & (size - 1);
                } while (state >= usual);
            }
        }
    }

    /**
     * Reads a description, and returns where it ends. Each share plus one takes the bits that the states still left could
     * need, and one fewer if it is small. A zero is followed by a count of further zeros.
     */
    int read(byte[] in, int start, int largestLog, int mostSymbols) {
        log = LEAST_LOG + (in[start] & 15);
        require(log <= largestLog, "a table has too many states");
        int bit = Byte.SIZE * start + 4;
        Arrays.fill(shares, 0);
        symbols = 0;
        for (int limit = (1 << log) + 1; limit > 1; ) {
            require(symbols < mostSymbols, "a table has too many symbols");
            int width = highestBit(limit);
            int small = (2 << width) - 1 - limit;
            int bits = bitsAt(in, bit);
            int value = bits & ((1 << width) - 1);
            if (value >= small) {
                value += (bits >> width & 1) * ((1 << width) - small);
                bit++;
            }
            bit += width;
            shares[symbols++] = value - 1;
            limit -= Math.abs(value - 1);
            for (int zeros = value == 1 ? 3 : 0; zeros == 3; bit += 2) {
                zeros = bitsAt(in, bit) & 3;
                symbols += zeros;
            }
        }
        return (bit + 7) / Byte.SIZE;
    }

    private static int bitsAt(byte[] in, int bit) {
        return (int) (Matches.word(in, bit >>> 3) >>> (bit & 7));
    }

    /** Writes what {@link #read} reads. */
    int write(byte[] out, int start) {
        BitWriter bits = new BitWriter(out, start);
        bits.add(log - LEAST_LOG, 4);
        int limit = (1 << log) + 1;
        for (int symbol = 0; symbol < symbols; ) {
            int width = highestBit(limit);
            int small = (2 << width) - 1 - limit;
            int value = shares[symbol++] + 1;
            bits.add(value < 1 << width ? value : value + small, value < small ? width : width + 1);
            bits.flush();
            limit -= value - 1;
            for (int zeros = value == 1 ? 3 : 0; zeros == 3; ) {
                for (zeros = 0; zeros < 3 && shares[symbol] == 0; symbol++) {
                    zeros++;
                }
                bits.add(zeros, 2);
                bits.flush();
            }
        }
        return bits.end();
    }
}

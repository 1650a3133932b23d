package dev.sinter.files.compression.zstd;

/** What a reader does in each state: the value that it has found, and how it gets to the next state. */
final class FseTable {
    /** From the top: 32 bits for the value's base, 16 for the next state's, 8 to count its bits, and 8 the value's. */
    final long[] entries = new long[Distribution.MOST_STATES];

    /** Of the number of states. Negative while there are none. */
    int log = -1;

    private final byte[] symbolOfState = new byte[Distribution.MOST_STATES];
    private final int[] ranks = new int[Distribution.MOST_SYMBOLS];

    static int base(long entry) {
        return (int) (entry >>> 32);
    }

    static int extraBits(long entry) {
        return (int) entry & 255;
    }

    static int stateBits(long entry) {
        return (int) entry >>> 8 & 255;
    }

    /** The next state, by the bits at the top of a word. */
    static int next(long entry, long word) {
        return ((int) entry >>> 16) + ZstdFormat.top(word, stateBits(entry));
    }

    /** A symbol stands for its base plus so many extra bits. */
    void build(Distribution distribution, int[] bases, int[] extraBits) {
        log = distribution.log;
        distribution.spread(symbolOfState);
        for (int symbol = 0; symbol < distribution.symbols; symbol++) {
            ranks[symbol] = distribution.statesOf(symbol);
        }
        int size = 1 << log;
        for (int state = 0; state < size; state++) {
            int symbol = symbolOfState[state];
            int rank = ranks[symbol]++;
            int bits = log - ZstdFormat.highestBit(rank);
            entries[state] = (long) bases[symbol] << 32 | ((rank << bits) - size) << 16 | bits << 8 | extraBits[symbol];
        }
    }
}

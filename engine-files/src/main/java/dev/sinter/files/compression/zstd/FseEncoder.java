package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.Distribution.MOST_STATES;
import static dev.sinter.files.compression.zstd.Distribution.MOST_SYMBOLS;

/**
 * Encodes symbols from the last to the first. A state, here plus the number of states, stands for a symbol. To move to one
 * for the symbol before, it sheds low bits until the rest picks among that symbol's states.
 */
final class FseEncoder {
    final Distribution distribution = new Distribution();

    private final byte[] symbolOfState = new byte[MOST_STATES];
    /** The states, symbol by symbol. */
    private final char[] states = new char[MOST_STATES];
    /** By symbol: where its states end in that list. */
    private final int[] ends = new int[MOST_SYMBOLS];
    /** By symbol: what to add to the rest of a state, to get a place in that list. */
    private final int[] places = new int[MOST_SYMBOLS];
    /** By symbol: what to add to a state, to have from bit 16 on how many bits it sheds. */
    private final int[] shedding = new int[MOST_SYMBOLS];

    void fit(int[] counts, int total, int largestLog) {
        distribution.fit(counts, total, largestLog);
        distribution.spread(symbolOfState);
        int start = 0;
        for (int symbol = 0; symbol < distribution.symbols; symbol++) {
            int share = distribution.statesOf(symbol);
            int mostBits = distribution.log - ZstdFormat.highestBit(Math.max(1, share));
            shedding[symbol] = (mostBits << 16) - (share << mostBits);
            places[symbol] = start - share;
            ends[symbol] = start;
            start += share;
        }
        int size = 1 << distribution.log;
        for (int state = 0; state < size; state++) {
            states[ends[symbolOfState[state]]++] = (char) (size + state);
        }
    }

    /** The state for the last symbol. Of its states, it is one from which a reader would need the most bits to go on. */
    int start(int symbol) {
        return states[ends[symbol] - distribution.statesOf(symbol)];
    }

    int encode(int state, int symbol, BitWriter out) {
        int count = (state + shedding[symbol]) >> 16;
        out.add(state & ((1 << count) - 1), count);
        return states[(state >> count) + places[symbol]];
    }

    void end(int state, BitWriter out) {
        out.add(state - (1 << distribution.log), distribution.log);
    }
}

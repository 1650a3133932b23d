package dev.sinter.function.random;

import java.util.Random;

/** Matsumoto and Nishimura's MT19937, seeded by a long's two halves, which gives Spark's UUIDs and shuffles. */
final class MersenneTwister extends Random {
    private static final long serialVersionUID = 1;
    private static final int WORDS = 624;
    private static final int MIDDLE = 397;

    private final int[] words = new int[WORDS];
    private int at;

    MersenneTwister(long seed) {
        super(0);
        words[0] = 19650218;
        for (int i = 1; i < WORDS; i++) {
            words[i] = 1812433253 * spread(i - 1) + i;
        }
        int[] key = {(int) (seed >>> 32), (int) seed};
        int i = 1;
        for (int step = 0; step < WORDS; step++, i = after(i)) {
            words[i] = (words[i] ^ (spread(i - 1) * 1664525)) + key[step % 2] + step % 2;
        }
        for (int step = 1; step < WORDS; step++, i = after(i)) {
            words[i] = (words[i] ^ (spread(i - 1) * 1566083941)) - i;
        }
        words[0] = Integer.MIN_VALUE;
    }

    private int spread(int index) {
        return words[index] ^ (words[index] >>> 30);
    }

    /** Seeding goes round all words but the first, which stands in for the last. */
    private int after(int index) {
        if (index + 1 < WORDS) {
            return index + 1;
        }
        words[0] = words[index];
        return 1;
    }

    @Override
    protected int next(int bits) {
        int following = (at + 1) % WORDS;
        int joined = (words[at] & Integer.MIN_VALUE) | (words[following] & Integer.MAX_VALUE);
        int word = words[(at + MIDDLE) % WORDS] ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908b0df);
        words[at] = word;
        at = following;
        word ^= word >>> 11;
        word ^= (word << 7) & 0x9d2c5680;
        word ^= (word << 15) & 0xefc60000;
        return (word ^ (word >>> 18)) >>> (Integer.SIZE - bits);
    }

    @Override
    public long nextLong() {
        return ((long) next(Integer.SIZE) << Integer.SIZE) | Integer.toUnsignedLong(next(Integer.SIZE));
    }
}

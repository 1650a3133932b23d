package dev.sinter.storage;

/** A HyperLogLog estimate of the number of distinct hashes, within about 2%. One thread at a time uses it. */
public final class DistinctSketch {
    private static final int INDEX_BITS = 12;
    private static final int REGISTERS = 1 << INDEX_BITS;

    private final byte[] ranks = new byte[REGISTERS];

    void add(long hash) {
        int register = (int) hash & (REGISTERS - 1);
        int rank = Long.numberOfLeadingZeros(hash | (REGISTERS - 1)) + 1;
        if (rank > ranks[register]) {
            ranks[register] = (byte) rank;
        }
    }

    void addAll(DistinctSketch other) {
        for (int register = 0; register < REGISTERS; register++) {
            ranks[register] = (byte) Math.max(ranks[register], other.ranks[register]);
        }
    }

    long retainedBytes() {
        return ranks.length;
    }

    long estimate() {
        double sum = 0;
        int empty = 0;
        for (byte rank : ranks) {
            sum += 1.0 / (1L << rank);
            empty += rank == 0 ? 1 : 0;
        }
        double harmonic = 0.7213 / (1 + 1.079 / REGISTERS) * REGISTERS * REGISTERS / sum;
        // The harmonic mean is biased while registers are still empty, and their number is then the better guide.
        boolean few = empty > 0 && harmonic < 3.0 * REGISTERS;
        return Math.round(few ? REGISTERS * Math.log((double) REGISTERS / empty) : harmonic);
    }
}

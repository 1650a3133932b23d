package dev.sinter.storage;

/** A HyperLogLog estimate of the number of distinct hashes, within about 2%. One thread at a time changes it. */
public final class DistinctSketch {
    private static final int INDEX_BITS = 12;
    private static final int REGISTERS = 1 << INDEX_BITS;

    private final byte[] ranks = new byte[REGISTERS];

    /** The first registers to be filled. While they are all that are, joining it to another need not look at the rest. */
    private final char[] firstFilled = new char[32];

    private int filled;

    /** Of two to the power of minus each rank. */
    private double sum = REGISTERS;

    void add(long hash) {
        int register = (int) hash & (REGISTERS - 1);
        int rank = Long.numberOfLeadingZeros(hash | (REGISTERS - 1)) + 1;
        if (rank > ranks[register]) {
            raise(register, rank);
        }
    }

    private void raise(int register, int rank) {
        if (ranks[register] == 0 && filled++ < firstFilled.length) {
            firstFilled[filled - 1] = (char) register;
        }
        sum += 1.0 / (1L << rank) - 1.0 / (1L << ranks[register]);
        ranks[register] = (byte) rank;
    }

    /** A sketch of the hashes of both, which may be one of them. Neither may change afterwards. */
    @SuppressWarnings("ReferenceEquality")
    DistinctSketch plus(DistinctSketch other) {
        if (filled == 0) {
            return other;
        }
        DistinctSketch both = this;
        boolean few = other.filled <= firstFilled.length;
        for (int i = 0; i < (few ? other.filled : REGISTERS); i++) {
            int register = few ? other.firstFilled[i] : i;
            if (other.ranks[register] > ranks[register]) {
                both = both == this ? copy() : both;
                both.raise(register, other.ranks[register]);
            }
        }
        return both;
    }

    private DistinctSketch copy() {
        DistinctSketch copy = new DistinctSketch();
        System.arraycopy(ranks, 0, copy.ranks, 0, REGISTERS);
        System.arraycopy(firstFilled, 0, copy.firstFilled, 0, firstFilled.length);
        copy.filled = filled;
        copy.sum = sum;
        return copy;
    }

    long retainedBytes() {
        return ranks.length;
    }

    long estimate() {
        int empty = REGISTERS - filled;
        double harmonic = 0.7213 / (1 + 1.079 / REGISTERS) * REGISTERS * REGISTERS / sum;
        // The harmonic mean is biased while registers are still empty, and their number is then the better guide.
        boolean few = empty > 0 && harmonic < 3.0 * REGISTERS;
        return Math.round(few ? REGISTERS * Math.log((double) REGISTERS / empty) : harmonic);
    }
}

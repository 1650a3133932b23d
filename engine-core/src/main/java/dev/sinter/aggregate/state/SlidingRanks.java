package dev.sinter.aggregate.state;

import dev.sinter.aggregate.SlidingState;
import dev.sinter.vector.Value;

/** The doubles of a sliding frame, by rank. */
abstract class SlidingRanks implements SlidingState {
    final RankTree ranks = new RankTree();

    /** How many times a row counts. */
    long weight(Value[] row) {
        return 1;
    }

    @Override
    public void add(Value[] row) {
        change(row[0].real, weight(row));
    }

    @Override
    public void remove(Value[] row) {
        change(row[0].real, -weight(row));
    }

    private void change(double value, long weight) {
        if (weight != 0) {
            ranks.add(value, weight);
        }
    }

    @Override
    public long retainedBytes() {
        return ranks.retainedBytes();
    }
}

package dev.sinter.aggregate.state;

import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;

/**
 * Greenwald and Khanna's summary of a multiset: samples in ascending order, each with bounds on its rank. It is never
 * changed once it has been built.
 */
final class RankSummary {
    static final long SAMPLE_BYTES = 24;
    static final RankSummary EMPTY = new RankSummary(0);

    private final DoubleVector values;

    /** By how much each sample's least rank exceeds that of the sample before it. */
    private final LongVector steps;

    /** By how much each sample's greatest rank exceeds its least. */
    private final LongVector slacks;

    private long count;

    private RankSummary(int capacity) {
        values = new DoubleVector(AtomicType.DOUBLE, capacity);
        steps = new LongVector(AtomicType.LONG, capacity);
        slacks = new LongVector(AtomicType.LONG, capacity);
    }

    static RankSummary read(Value[] partial) {
        RankSummary summary = new RankSummary(Lists.length(partial[0]));
        Lists.read(partial[0], summary.values);
        Lists.read(partial[1], summary.steps);
        Lists.read(partial[2], summary.slacks);
        for (int i = 0; i < summary.size(); i++) {
            summary.count += summary.steps.values[i];
        }
        return summary;
    }

    void write(ColumnVector[] columns) {
        Lists.write(values, columns[0]);
        Lists.write(steps, columns[1]);
        Lists.write(slacks, columns[2]);
    }

    int size() {
        return values.size;
    }

    long retainedBytes() {
        return Lists.OVERHEAD + SAMPLE_BYTES * values.capacity();
    }

    /** With some more values, which are in ascending order. */
    RankSummary with(double[] sorted, int length, double error) {
        RankSummary result = new RankSummary(size() + length);
        int next = 0;
        for (int i = 0; i < length; i++) {
            while (next < size() && Ordering.compare(values.values[next], sorted[i]) <= 0) {
                result.copy(this, next++, 0);
            }
            boolean extreme = result.size() == 0 || (next == size() && i == length - 1);
            result.add(sorted[i], 1, extreme ? 0 : (long) (2 * error * (count + i + 1)));
        }
        while (next < size()) {
            result.copy(this, next++, 0);
        }
        return result.thinned(error);
    }

    /** The summary of both multisets. A sample that lies among the other's samples gains their uncertainty. */
    RankSummary with(RankSummary other, double error) {
        if (count == 0 || other.count == 0) {
            return count == 0 ? other : this;
        }
        RankSummary result = new RankSummary(size() + other.size());
        int mine = 0;
        int theirs = 0;
        while (mine < size() || theirs < other.size()) {
            if (theirs == other.size()
                    || (mine < size() && Ordering.compare(values.values[mine], other.values.values[theirs]) < 0)) {
                result.copy(this, mine++, other.slackBefore(theirs, error));
            } else {
                result.copy(other, theirs++, slackBefore(mine, error));
            }
        }
        return result.thinned(error);
    }

    private long slackBefore(int sample, double error) {
        return sample == 0 || sample == size() ? 0 : (long) (2 * error * count);
    }

    /** The first sample whose rank is surely near enough to the one that the fraction asks for. */
    double at(double fraction, double error) {
        if (fraction <= error) {
            return values.values[0];
        }
        long widest = 0;
        for (int i = 0; i < size(); i++) {
            widest = Math.max(widest, steps.values[i] + slacks.values[i]);
        }
        long wanted = (long) Math.ceil(fraction * count);
        long leastRank = 0;
        for (int i = 0; fraction < 1 - error && i < size(); i++) {
            leastRank += steps.values[i];
            if (leastRank + slacks.values[i] - widest / 2 <= wanted && wanted <= leastRank + widest / 2) {
                return values.values[i];
            }
        }
        return values.values[size() - 1];
    }

    /** Folds each sample into the next where the error allows it. The least and the greatest stay. */
    private RankSummary thinned(double error) {
        long[] step = steps.values;
        int kept = size();
        int absorbing = size() - 1;
        for (int i = size() - 2; i > 0; i--) {
            if (step[i] + step[absorbing] + slacks.values[absorbing] < 2 * error * count) {
                step[absorbing] += step[i];
                step[i] = 0;
                kept--;
            } else {
                absorbing = i;
            }
        }
        if (kept == size()) {
            return this;
        }
        RankSummary result = new RankSummary(kept);
        for (int i = 0; i < size(); i++) {
            if (step[i] > 0) {
                result.copy(this, i, 0);
            }
        }
        return result;
    }

    private void copy(RankSummary source, int sample, long moreSlack) {
        add(source.values.values[sample], source.steps.values[sample], source.slacks.values[sample] + moreSlack);
    }

    private void add(double value, long step, long slack) {
        values.values[values.size++] = value;
        steps.values[steps.size++] = step;
        slacks.values[slacks.size++] = slack;
        count += step;
    }
}

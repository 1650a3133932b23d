package dev.sinter.aggregate.state;

import dev.sinter.context.Cancellation;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Ordering;
import java.util.Arrays;

/** Finds the value of one rank without sorting them all. */
final class Selection {
    /** A range this short is sorted. */
    static final int SORTED_RANGE = 16;

    private static final int SAMPLED_RANGE = 1 << 12;
    private static final int STEPS_BETWEEN_POLLS = 1 << 17;

    private Selection() {}

    /** Sorts a range. A long one is halved at its median first, since the JDK's sort cannot be stopped. */
    static void sort(double[] values, int from, int to, Cancellation cancellation) {
        if (to - from <= SORTED_RANGE) {
            sortFew(values, from, to);
        } else if (to - from <= STEPS_BETWEEN_POLLS) {
            Arrays.sort(values, from, to);
        } else {
            int middle = (from + to) >>> 1;
            select(values, from, to, middle, cancellation);
            sort(values, from, middle, cancellation);
            sort(values, middle, to, cancellation);
        }
    }

    /** The value that sorting a range would put at {@code rank}. It is put there, with none greater before it or less after. */
    static double select(double[] values, int from, int to, int rank, Cancellation cancellation) {
        int low = from;
        int high = to;
        // Sorting what is left bounds the time when the pivots keep falling badly.
        for (int rounds = 64; high - low > SORTED_RANGE; rounds--) {
            if (rounds == 0) {
                Arrays.sort(values, low, high);
                return values[rank];
            }
            long pivot = keyOf(pivot(values, low, high, rank, rounds));
            int less = partition(values, low, high, pivot, cancellation);
            if (rank < less) {
                high = less;
            } else if (less > low) {
                low = less;
            } else {
                low = partition(values, low, high, pivot + 1, cancellation);
                if (rank < low) {
                    return values[rank];
                }
            }
        }
        sortFew(values, low, high);
        return values[rank];
    }

    /** In a long range, a value that is likely to lie just beyond the rank, so that the greater part falls away. */
    private static double pivot(double[] values, int from, int to, int rank, int seed) {
        int size = to - from;
        if (size < SAMPLED_RANGE) {
            return values[from + draw(to + seed, size)];
        }
        double[] sample = new double[(int) Math.sqrt(size)];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = values[from + draw(((long) seed << 32) + i, size)];
        }
        Arrays.sort(sample);
        int margin = (int) Math.sqrt(sample.length);
        int place = (int) ((long) (rank - from) * sample.length / size);
        return sample[place < sample.length / 2 ? place + margin : place - margin];
    }

    private static int draw(long seed, int bound) {
        return (int) (((Hashing.of(seed) >>> 32) * bound) >>> 32);
    }

    /** Moves the values whose keys are less than a bound to the front, and returns where they end. */
    private static int partition(double[] values, int from, int to, long bound, Cancellation cancellation) {
        int end = from;
        for (int start = from, stop; start < to; start = stop) {
            stop = start + Math.min(SAMPLED_RANGE, to - start);
            end = partition(values, end, start, stop, bound);
            cancellation.check();
        }
        return end;
    }

    private static int partition(double[] values, int front, int from, int to, long bound) {
        int end = front;
        for (int i = from; i < to; i++) {
            double value = values[i];
            values[i] = values[end];
            values[end] = value;
            end += Ordering.less(keyOf(value), bound);
        }
        return end;
    }

    private static void sortFew(double[] values, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            double moving = values[i];
            long key = keyOf(moving);
            int place = i;
            for (; place > from && keyOf(values[place - 1]) > key; place--) {
                values[place] = values[place - 1];
            }
            values[place] = moving;
        }
    }

    /** A long in the order of {@link Double#compare}. */
    private static long keyOf(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ ((bits >> 63) >>> 1);
    }
}

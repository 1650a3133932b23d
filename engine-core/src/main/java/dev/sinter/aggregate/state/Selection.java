package dev.sinter.aggregate.state;

import dev.sinter.context.Cancellation;
import dev.sinter.vector.Hashing;
import java.util.Arrays;

/** Finds the value of one rank without sorting them all. */
final class Selection {
    private static final int SORTED_RANGE = 24;
    private static final int STEPS_BETWEEN_POLLS = 1 << 17;

    private Selection() {}

    /** The value that sorting the first {@code size} would put at {@code rank}. It reorders them. */
    static double select(double[] values, int size, int rank, Cancellation cancellation) {
        return select(values, 0, size - 1, rank, cancellation);
    }

    /** Sorts a range. A long one is halved at its median first, since the JDK's sort cannot be stopped. */
    static void sort(double[] values, int from, int to, Cancellation cancellation) {
        if (to - from <= STEPS_BETWEEN_POLLS) {
            Arrays.sort(values, from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        select(values, from, to - 1, middle, cancellation);
        sort(values, from, middle, cancellation);
        sort(values, middle, to, cancellation);
    }

    private static double select(double[] values, int first, int last, int rank, Cancellation cancellation) {
        int low = first;
        int high = last;
        // Sorting what is left bounds the time when the pivots keep falling badly.
        for (int rounds = 64; high - low > SORTED_RANGE && rounds > 0; rounds--) {
            double pivot = values[low + Math.floorMod(Hashing.of((long) rounds + high), high - low)];
            int left = low;
            int right = high;
            int polledAt = right - left;
            while (left <= right) {
                if (polledAt - (right - left) > STEPS_BETWEEN_POLLS / 4) {
                    polledAt = right - left;
                    cancellation.check();
                }
                while (Double.compare(values[left], pivot) < 0) {
                    left++;
                }
                while (Double.compare(values[right], pivot) > 0) {
                    right--;
                }
                if (left <= right) {
                    double moved = values[left];
                    values[left++] = values[right];
                    values[right--] = moved;
                }
            }
            if (rank <= right) {
                high = right;
            } else if (rank >= left) {
                low = left;
            } else {
                return pivot;
            }
        }
        Arrays.sort(values, low, high + 1);
        return values[rank];
    }
}

package dev.sinter.aggregate.state;

import dev.sinter.vector.Hashing;
import java.util.Arrays;

/** Finds the value of one rank without sorting them all. */
final class Selection {
    private static final int SORTED_RANGE = 24;

    private Selection() {}

    /** The value that sorting the first {@code size} would put at {@code rank}. It reorders them. */
    static double select(double[] values, int size, int rank) {
        int low = 0;
        int high = size - 1;
        // Sorting what is left bounds the time when the pivots keep falling badly.
        for (int rounds = 64; high - low > SORTED_RANGE && rounds > 0; rounds--) {
            double pivot = values[low + Math.floorMod(Hashing.of((long) rounds + high), high - low)];
            int left = low;
            int right = high;
            while (left <= right) {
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

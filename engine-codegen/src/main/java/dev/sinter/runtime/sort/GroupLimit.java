package dev.sinter.runtime.sort;

import dev.sinter.vector.ColumnarBatch;

/**
 * Says that of the rows which agree in the first keys of a sort only those of the lowest ranks are wanted. The others are
 * dropped once they are in order and before they are copied. That only saves work: a sort that spills keeps them.
 *
 * @param groupKeys how many of the keys make a group
 * @param rank the greatest rank that is wanted
 * @param dense whether that counts different values, and not rows
 */
public record GroupLimit(int groupKeys, int rank, boolean dense) {
    /** Moves the wanted rows to the front of their order, and counts them. */
    int apply(ColumnarBatch rows, int[] order, SortKeys keys) {
        int kept = 0;
        int end;
        for (int start = 0; start < rows.size; start = end) {
            end = endOfGroup(rows, order, start, keys);
            int count = endOfWanted(rows, order, start, end, keys) - start;
            System.arraycopy(order, start, order, kept, count);
            kept += count;
        }
        return kept;
    }

    /** It takes steps that double and then halve, so that a large group is not read. */
    private int endOfGroup(ColumnarBatch rows, int[] order, int start, SortKeys keys) {
        int inside = start;
        int step = 1;
        while (step < rows.size - inside && keys.agree(rows, order[start], order[inside + step], groupKeys)) {
            inside += step;
            step *= 2;
        }
        for (step /= 2; step > 0; step /= 2) {
            if (step < rows.size - inside && keys.agree(rows, order[start], order[inside + step], groupKeys)) {
                inside += step;
            }
        }
        return inside + 1;
    }

    private int endOfWanted(ColumnarBatch rows, int[] order, int start, int end, SortKeys keys) {
        int values = dense ? 1 : rank;
        for (int place = start + values; place < end; place++) {
            if (keys.compare(rows, order[place - 1], rows, order[place], groupKeys) != 0 && ++values > rank) {
                return place;
            }
        }
        return end;
    }
}

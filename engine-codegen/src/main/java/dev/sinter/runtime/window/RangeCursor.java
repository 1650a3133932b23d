package dev.sinter.runtime.window;

import dev.sinter.expression.Attribute;
import dev.sinter.vector.ColumnVector;
import java.util.List;

/** Finds one end of each row's RANGE frame by its offset. It only moves forward, so a frame's width costs nothing. */
final class RangeCursor {
    private final PartitionBlock block;
    private final BlockCursor keyRows;
    private final BlockCursor limitRows;
    private final ColumnVector keys;
    private final ColumnVector limits;
    private final boolean ascending;
    private final boolean nullsFirst;
    private int position;

    RangeCursor(WindowFrame.Reach reach, PartitionBlock block, List<Attribute> input) {
        this.block = block;
        this.keyRows = block.newCursor();
        this.limitRows = block.newCursor();
        this.keys = keyRows.batch.columns[input.indexOf(reach.order().key())];
        this.limits = limitRows.batch.columns[input.indexOf(reach.limit())];
        this.ascending = reach.order().ascending();
        this.nullsFirst = reach.order().nullsFirst();
    }

    /**
     * For each row of the slice, finds the first row from {@code lowest} up to {@code highest} that is past its limit.
     *
     * @param inclusive whether a row that is right at the limit is passed over too
     */
    int[] find(int[] lowest, int[] highest, boolean inclusive, int[] out) {
        int found = block.from == 0 ? 0 : position;
        int threshold = inclusive ? 1 : 0;
        for (int i = 0; i < block.count; i++) {
            found = Math.max(found, lowest[i]);
            while (found < highest[i] && compare(keyRows.at(found), limitRows.at(block.from + i)) < threshold) {
                found++;
            }
            out[i] = found;
        }
        position = found;
        return out;
    }

    /** The limit of a NULL key is NULL, which makes that row's bound the edge of its peers. */
    private int compare(int row, int current) {
        boolean nullKey = keys.isNull(row);
        boolean nullLimit = limits.isNull(current);
        if (nullKey || nullLimit) {
            return nullKey == nullLimit ? 0 : nullKey == nullsFirst ? -1 : 1;
        }
        return ascending ? keys.compare(row, limits, current) : limits.compare(current, keys, row);
    }
}

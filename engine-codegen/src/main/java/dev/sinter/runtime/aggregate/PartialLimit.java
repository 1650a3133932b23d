package dev.sinter.runtime.aggregate;

import dev.sinter.vector.ColumnarBatch;

/**
 * The number of groups at which a partial table is full. It doubles while new keys get rarer, which shows that the table
 * is on its way to holding them all. Keys that come in runs, or hardly repeat, turn up at a steady rate however large it is.
 */
final class PartialLimit {
    /** A table may overshoot by so many groups before it is asked whether it is full. */
    static final int OVERSHOOT = 2 * ColumnarBatch.ROWS;

    /** New keys must have got at least this much rarer between the table's second quarter and its second half. */
    private static final double SLOWING = 0.965;

    private final int highest;
    private int groups;

    /** The groups and the rows when the table was first seen a quarter full, and half. */
    private int groupsAtQuarter;

    private long rowsAtQuarter;
    private int groupsAtHalf;
    private long rowsAtHalf;

    /** Starts at one limit, and never rises above another. */
    PartialLimit(int groups, int highest) {
        this.groups = groups;
        this.highest = highest;
    }

    int groups() {
        return groups;
    }

    /** Asked after each batch, with the groups and the rows since the table was last empty. */
    boolean isReached(int size, long rows) {
        if (groupsAtQuarter == 0 && size >= groups / 4) {
            groupsAtQuarter = size;
            rowsAtQuarter = rows;
        } else if (groupsAtHalf == 0 && size >= groups / 2) {
            groupsAtHalf = size;
            rowsAtHalf = rows;
        } else if (size >= groups && 2L * groups + OVERSHOOT <= highest && isSlowing(size, rows)) {
            groups = 2 * groups + OVERSHOOT;
            groupsAtQuarter = groupsAtHalf;
            rowsAtQuarter = rowsAtHalf;
            groupsAtHalf = size;
            rowsAtHalf = rows;
        }
        return size >= groups;
    }

    private boolean isSlowing(int size, long rows) {
        double earlier = (groupsAtHalf - groupsAtQuarter) / (double) (rowsAtHalf - rowsAtQuarter);
        return (size - groupsAtHalf) / (double) (rows - rowsAtHalf) < SLOWING * earlier;
    }

    /** The table has been emptied. */
    void restart() {
        groupsAtQuarter = 0;
        groupsAtHalf = 0;
    }
}

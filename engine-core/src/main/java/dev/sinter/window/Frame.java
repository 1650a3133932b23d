package dev.sinter.window;

/**
 * The rows of its partition that a window function sees for one row.
 *
 * @param range whether the bounds count in the ORDER BY's values, with peers included, and not in rows
 * @param start the first row
 * @param end the last row
 */
public record Frame(boolean range, Bound start, Bound end) {
    public static final Frame WHOLE_PARTITION = new Frame(false, Bound.UNBOUNDED, Bound.UNBOUNDED);
    /** The default when there is an ORDER BY. */
    public static final Frame UP_TO_PEERS = new Frame(true, Bound.UNBOUNDED, Bound.CURRENT_ROW);

    /** An end of a frame: unbounded, or so far after the current row (before it, if negative). */
    public record Bound(boolean unbounded, long offset) {
        public static final Bound UNBOUNDED = new Bound(true, 0);
        public static final Bound CURRENT_ROW = new Bound(false, 0);

        private String sql(String side) {
            if (unbounded) {
                return "UNBOUNDED " + side;
            }
            return offset == 0 ? "CURRENT ROW" : offset < 0 ? -offset + " PRECEDING" : offset + " FOLLOWING";
        }
    }

    @Override
    public String toString() {
        return (range ? "RANGE" : "ROWS") + " BETWEEN " + start.sql("PRECEDING") + " AND " + end.sql("FOLLOWING");
    }
}

package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** Stands for the current row's ORDER BY key in a {@link Reach}. It has one id, so that equal frames are equal. */
    public static Attribute key(DataType type) {
        return new Attribute(-1, "key", type, List.of());
    }

    /**
     * How far a RANGE frame with an offset extends. Both expressions read {@link #key} alone, and have one type.
     *
     * @param key a row's key
     * @param limit the farthest key that is within the row's frame
     * @param distance the value of the offset that was written
     * @param precedes whether PRECEDING follows the offset, and not FOLLOWING
     * @param sql the bound as it was written
     */
    public record Reach(Expression key, Expression limit, Literal distance, boolean precedes, String sql) {}

    /** An end of a frame: unbounded, or so many rows after the current one (before it, if negative), or a reach. */
    public record Bound(
            boolean unbounded, long offset, @Nullable Reach reach) {
        public static final Bound UNBOUNDED = new Bound(true, 0, null);
        public static final Bound CURRENT_ROW = rows(0);

        public static Bound rows(long offset) {
            return new Bound(false, offset, null);
        }

        private String sql(String side) {
            if (unbounded) {
                return "UNBOUNDED " + side;
            }
            if (reach != null) {
                return reach.sql();
            }
            return offset == 0 ? "CURRENT ROW" : offset < 0 ? -offset + " PRECEDING" : offset + " FOLLOWING";
        }
    }

    /** Whether it is proven that each row is in its own frame. */
    public boolean holdsCurrentRow() {
        return start.reach == null && end.reach == null && start.offset <= 0 && end.offset >= 0;
    }

    @Override
    public String toString() {
        return (range ? "RANGE" : "ROWS") + " BETWEEN " + start.sql("PRECEDING") + " AND " + end.sql("FOLLOWING");
    }
}

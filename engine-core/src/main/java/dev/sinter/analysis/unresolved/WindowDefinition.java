package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER, or a definition in a WINDOW clause.
 *
 * @param name the window that this one stands for, in which case the rest is empty
 * @param frame null for the default
 */
public record WindowDefinition(
        @Nullable String name,
        List<Expression> partitionKeys,
        List<SortOrder> order,
        @Nullable FrameSpec frame) {
    /** A frame as written. One with a single bound ends at the current row. */
    public record FrameSpec(boolean range, Bound start, Bound end) {}

    /** Which way a bound lies from the current row. */
    public enum Direction {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /** An end of a frame. The offset is null for UNBOUNDED and for CURRENT ROW. */
    public record Bound(Direction direction, @Nullable Expression offset) {
        @Override
        public String toString() {
            if (direction == Direction.CURRENT_ROW) {
                return "CURRENT ROW";
            }
            return (offset == null ? "UNBOUNDED" : offset.sql()) + " " + direction;
        }
    }

    public static WindowDefinition named(String name) {
        return new WindowDefinition(name, List.of(), List.of(), null);
    }

    public static WindowDefinition of(
            List<Expression> partitionKeys, List<SortOrder> order, @Nullable FrameSpec frame) {
        return new WindowDefinition(null, partitionKeys, order, frame);
    }

    /** This window in SQL, without parentheses. */
    public String render(Function<Expression, String> show) {
        if (name != null) {
            return name;
        }
        StringJoiner text = new StringJoiner(" ");
        if (!partitionKeys.isEmpty()) {
            text.add("PARTITION BY " + Expression.join(partitionKeys, ", ", show));
        }
        if (!order.isEmpty()) {
            StringJoiner keys = new StringJoiner(", ", "ORDER BY ", "");
            for (SortOrder key : order) {
                keys.add(show.apply(key.key()) + " " + key.direction());
            }
            text.add(keys.toString());
        }
        if (frame != null) {
            text.add((frame.range() ? "RANGE" : "ROWS") + " BETWEEN " + frame.start() + " AND " + frame.end());
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return "(" + render(Expression::toString) + ")";
    }
}

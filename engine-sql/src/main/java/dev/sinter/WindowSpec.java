package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.analysis.unresolved.WindowDefinition.Bound;
import dev.sinter.analysis.unresolved.WindowDefinition.Direction;
import dev.sinter.analysis.unresolved.WindowDefinition.FrameSpec;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partitions, order and frame for {@link Column#over}. It is immutable, and {@link Window} starts one. Without a
 * frame, a row sees its whole partition, or with an order the rows up to its last peer.
 */
public final class WindowSpec {
    static final WindowSpec ALL_ROWS = new WindowSpec(List.of(), List.of(), null);

    private final List<Expression> partitionKeys;
    private final List<SortOrder> order;
    private final @Nullable FrameSpec frame;

    private WindowSpec(List<Expression> partitionKeys, List<SortOrder> order, @Nullable FrameSpec frame) {
        this.partitionKeys = partitionKeys;
        this.order = order;
        this.frame = frame;
    }

    public WindowSpec partitionBy(String first, String... rest) {
        return partitionBy(Calls.named(first, rest));
    }

    public WindowSpec partitionBy(Column... keys) {
        return new WindowSpec(JavaLiterals.all(List.of(keys)), order, frame);
    }

    public WindowSpec orderBy(String first, String... rest) {
        return orderBy(Calls.named(first, rest));
    }

    public WindowSpec orderBy(Column... keys) {
        List<SortOrder> sorted = new ArrayList<>();
        for (Column key : keys) {
            sorted.add(key.sortOrder());
        }
        return new WindowSpec(partitionKeys, sorted, frame);
    }

    /** A frame counted in rows from the current one, negative before it. Both ends are included. */
    public WindowSpec rowsBetween(long start, long end) {
        return framed(false, start, end);
    }

    /** A frame measured from the current row's value of the one key of the order. For a date the unit is a day. */
    public WindowSpec rangeBetween(long start, long end) {
        return framed(true, start, end);
    }

    Expression applyTo(Expression function) {
        return new UnresolvedWindow(function, WindowDefinition.of(partitionKeys, order, frame));
    }

    private WindowSpec framed(boolean range, long start, long end) {
        DataType type = needsLong(start) || needsLong(end) ? AtomicType.LONG : AtomicType.INT;
        return new WindowSpec(partitionKeys, order, new FrameSpec(range, bound(start, type), bound(end, type)));
    }

    private static boolean needsLong(long offset) {
        return offset != (int) offset && offset != Long.MIN_VALUE && offset != Long.MAX_VALUE;
    }

    private static Bound bound(long offset, DataType type) {
        if (offset == Long.MIN_VALUE) {
            return new Bound(Direction.PRECEDING, null);
        }
        if (offset == 0) {
            return new Bound(Direction.CURRENT_ROW, null);
        }
        return new Bound(Direction.FOLLOWING, offset == Long.MAX_VALUE ? null : Literal.of(offset, type));
    }
}

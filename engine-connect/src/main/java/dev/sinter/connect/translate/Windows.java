package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.Internals;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.analysis.unresolved.WindowDefinition.Bound;
import dev.sinter.analysis.unresolved.WindowDefinition.Direction;
import dev.sinter.analysis.unresolved.WindowDefinition.FrameSpec;
import dev.sinter.connect.proto.Expression.Window;
import dev.sinter.connect.proto.Expression.Window.WindowFrame;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import java.util.List;
import java.util.function.UnaryOperator;

/** A function over a window. */
final class Windows {
    private Windows() {}

    static Column translate(Expressions expressions, Window window) {
        List<Expression> keys = expressions.translate(window.getPartitionSpecList()).stream()
                .map(Internals::operand)
                .toList();
        List<SortOrder> order = window.getOrderSpecList().stream()
                .map(key -> Internals.sortOrder(expressions.sortOrder(key)))
                .toList();
        FrameSpec frame = window.hasFrameSpec() ? frame(expressions, window.getFrameSpec()) : null;
        WindowDefinition definition = WindowDefinition.of(keys, order, frame);
        UnaryOperator<Column> over =
                call -> Internals.column(new UnresolvedWindow(Internals.operand(call), definition));
        return window.getWindowFunction().hasUnresolvedFunction()
                ? new NamedCalls(expressions)
                        .translate(window.getWindowFunction().getUnresolvedFunction(), over)
                : over.apply(expressions.translate(window.getWindowFunction()));
    }

    private static FrameSpec frame(Expressions expressions, WindowFrame frame) {
        boolean range = switch (frame.getFrameType()) {
            case FRAME_TYPE_ROW -> false;
            case FRAME_TYPE_RANGE -> true;
            default -> throw Expressions.malformed("A window's frame is of neither rows nor a range");
        };
        return new FrameSpec(
                range,
                bound(expressions, frame.getLower(), Direction.PRECEDING),
                bound(expressions, frame.getUpper(), Direction.FOLLOWING));
    }

    /** An offset is negative where it lies before the current row. */
    private static Bound bound(Expressions expressions, WindowFrame.FrameBoundary bound, Direction outward) {
        return switch (bound.getBoundaryCase()) {
            case CURRENT_ROW -> new Bound(Direction.CURRENT_ROW, null);
            case UNBOUNDED -> new Bound(outward, null);
            case VALUE -> new Bound(Direction.FOLLOWING, Internals.operand(expressions.translate(bound.getValue())));
            case BOUNDARY_NOT_SET -> throw Expressions.malformed("A window's frame lacks one of its ends");
        };
    }
}

package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowSpec;
import dev.sinter.catalog.Names;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.tree.TreeNode;
import dev.sinter.window.Frame;
import dev.sinter.window.WindowCall;
import dev.sinter.window.WindowFunction;
import java.util.Map;

/** Calls with OVER: named windows, keys and frames. */
final class WindowResolver {
    private WindowResolver() {}

    static Expression resolve(UnresolvedWindow window, Scope scope) {
        if (!(window.child(0) instanceof UnresolvedFunction function)) {
            throw notWindowed(window.child(0).sql());
        }
        if (function.distinct()) {
            throw SinterException.unsupported("DISTINCT in a window function");
        }
        Expression applied = FunctionResolver.apply(function, scope);
        if (!(applied instanceof WindowFunction)
                && !scope.environment().functions().isAggregate(function.name())) {
            throw notWindowed(function.name());
        }
        WindowSpec spec = definition(window.window(), scope.windows());
        WindowExpression.Keys keys = new WindowExpression.Keys(
                TreeNode.map(
                        spec.partitionKeys(),
                        key -> Keys.orderable(ExpressionResolver.resolve(key, scope), "PARTITION BY")),
                SortOrder.mapKeys(
                        spec.order(), key -> Keys.orderable(ExpressionResolver.resolve(key, scope), "ORDER BY")));
        Frame frame = frame(spec, scope.environment());
        if (applied instanceof WindowFunction ranking) {
            checkWindow(ranking, function.name(), spec, frame);
        }
        if (applied instanceof AggregateCall aggregate
                && aggregate.function().needsWholePartition()
                && !(spec.order().isEmpty() && frame.equals(Frame.WHOLE_PARTITION))) {
            throw new SinterException("42601", function.name() + " cannot take a window with ORDER BY or a frame");
        }
        return FunctionResolver.replaceCalls(applied, call -> {
            Expression result = new WindowExpression(new WindowCall(call.at(window.origin()), frame), keys);
            for (Expression part : result.children()) {
                Placement.requireNoWindow(part, "another window function");
            }
            return result.at(window.origin());
        });
    }

    /** The window itself, or the one in the WINDOW clause that it names. */
    static WindowSpec definition(WindowSpec window, Map<String, WindowSpec> named) {
        WindowSpec spec = window;
        for (int steps = 0; spec.name() != null; steps++) {
            String name = spec.name();
            if (steps > named.size()) {
                throw new SinterException("42P20", "The window " + Names.quote(name) + " is defined by itself");
            }
            spec = null;
            for (Map.Entry<String, WindowSpec> entry : named.entrySet()) {
                if (entry.getKey().equalsIgnoreCase(name)) {
                    spec = entry.getValue();
                }
            }
            if (spec == null) {
                throw new SinterException(
                        "42P20", "There is no window " + Names.quote(name) + Names.suggest(name, named.keySet()));
            }
        }
        return spec;
    }

    private static SinterException notWindowed(String name) {
        return new SinterException("42P20", "OVER needs an aggregate or window function, which " + name + " is not");
    }

    private static void checkWindow(WindowFunction function, String name, WindowSpec spec, Frame frame) {
        if (spec.order().isEmpty()) {
            throw new SinterException("42601", name + " needs a window with ORDER BY");
        }
        boolean offset = function.kind() == WindowFunction.Kind.LAG || function.kind() == WindowFunction.Kind.LEAD;
        boolean upToCurrent = frame.start().unbounded() && frame.end().equals(Frame.Bound.CURRENT_ROW);
        if (spec.frame() != null && (offset || !upToCurrent)) {
            throw new SinterException("42601", name + " cannot take this window frame");
        }
    }

    private static Frame frame(WindowSpec spec, Environment environment) {
        WindowSpec.FrameSpec written = spec.frame();
        if (written == null) {
            return spec.order().isEmpty() ? Frame.WHOLE_PARTITION : Frame.UP_TO_PEERS;
        }
        if (isUnbounded(written.start(), WindowSpec.Direction.FOLLOWING)
                || isUnbounded(written.end(), WindowSpec.Direction.PRECEDING)) {
            throw inverted(written);
        }
        boolean whole = isUnbounded(written.start(), WindowSpec.Direction.PRECEDING)
                && isUnbounded(written.end(), WindowSpec.Direction.FOLLOWING);
        if (whole) {
            return Frame.WHOLE_PARTITION;
        }
        if (written.range() && spec.order().isEmpty()) {
            throw new SinterException("42K09", "A RANGE frame needs a window with ORDER BY");
        }
        Frame.Bound start = bound(written.start(), written.range(), environment);
        Frame.Bound end = bound(written.end(), written.range(), environment);
        if (written.start().offset() != null && written.end().offset() != null && start.offset() > end.offset()) {
            throw inverted(written);
        }
        return new Frame(written.range(), start, end);
    }

    private static boolean isUnbounded(WindowSpec.Bound bound, WindowSpec.Direction direction) {
        return bound.offset() == null && bound.direction() == direction;
    }

    private static SinterException inverted(WindowSpec.FrameSpec frame) {
        return new SinterException("42K09", "A frame cannot start at " + frame.start() + " and end at " + frame.end());
    }

    private static Frame.Bound bound(WindowSpec.Bound bound, boolean range, Environment environment) {
        if (bound.offset() == null) {
            return bound.direction() == WindowSpec.Direction.CURRENT_ROW
                    ? Frame.Bound.CURRENT_ROW
                    : Frame.Bound.UNBOUNDED;
        }
        if (range) {
            throw SinterException.unsupported("a RANGE frame with an offset");
        }
        Literal offset = Constants.evaluate(bound.offset(), "The offset of a frame", environment);
        if (offset.isNull() || !offset.type().isIntegral() || offset.value().low != (int) offset.value().low) {
            throw new SinterException("42K09", "The offset of a ROWS frame must be an int, not " + offset)
                    .at(bound.offset().origin());
        }
        return new Frame.Bound(
                false, bound.direction() == WindowSpec.Direction.PRECEDING ? -offset.value().low : offset.value().low);
    }
}

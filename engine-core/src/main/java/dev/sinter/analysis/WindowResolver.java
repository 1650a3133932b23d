package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Frame;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import java.util.Map;

/** Calls with OVER: named windows, keys and frames. */
final class WindowResolver {
    private WindowResolver() {}

    static Expression resolve(UnresolvedWindow window, Scope scope) {
        if (!(window.child(0) instanceof UnresolvedFunction function)) {
            throw notWindowed(window.child(0).sql());
        }
        if (function.distinct()) {
            throw SinterException.unsupported("DISTINCT in a window function")
                    .named("DISTINCT_WINDOW_FUNCTION_UNSUPPORTED");
        }
        Expression applied = FunctionResolver.apply(function, scope);
        if (!(applied instanceof WindowFunction)
                && !function.lookUpIn(scope.environment().functions()).isAggregate(function.name())) {
            throw notWindowed(function.name());
        }
        WindowDefinition spec = definition(window.window(), scope.windows());
        WindowExpression.Keys keys = new WindowExpression.Keys(
                TreeNode.map(
                        spec.partitionKeys(),
                        key -> Keys.orderable(ExpressionResolver.resolveKey(key, scope), "PARTITION BY")),
                SortOrder.mapKeys(
                        spec.order(), key -> Keys.orderable(ExpressionResolver.resolveKey(key, scope), "ORDER BY")));
        Frame frame = FrameResolver.resolve(spec, keys.order(), scope);
        if (applied instanceof WindowFunction ranking) {
            checkWindow(ranking, function.name(), spec, frame);
        }
        if (applied instanceof AggregateCall aggregate
                && aggregate.function().needsWholePartition()
                && !(spec.order().isEmpty() && frame.equals(Frame.WHOLE_PARTITION))) {
            throw new SinterException("42601", function.name() + " cannot take a window with ORDER BY or a frame")
                    .named("INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC");
        }
        return FunctionResolver.replaceCalls(
                applied,
                call -> new WindowExpression(new WindowCall(call.at(window.origin()), frame), keys)
                        .at(window.origin()));
    }

    /** The window itself, or the one in the WINDOW clause that it names. */
    static WindowDefinition definition(WindowDefinition window, Map<String, WindowDefinition> named) {
        WindowDefinition spec = window;
        for (int steps = 0; spec.name() != null; steps++) {
            String name = spec.name();
            if (steps > named.size()) {
                throw new SinterException("42P20", "The window " + Names.quote(name) + " is defined by itself");
            }
            spec = null;
            for (Map.Entry<String, WindowDefinition> entry : named.entrySet()) {
                if (entry.getKey().equalsIgnoreCase(name)) {
                    spec = entry.getValue();
                }
            }
            if (spec == null) {
                throw new SinterException(
                                "42P20",
                                "There is no window " + Names.quote(name) + Names.suggest(name, named.keySet()))
                        .named("MISSING_WINDOW_SPECIFICATION");
            }
        }
        return spec;
    }

    private static SinterException notWindowed(String name) {
        return new SinterException("42P20", "OVER needs an aggregate or window function, which " + name + " is not")
                .named("UNSUPPORTED_EXPR_FOR_WINDOW");
    }

    private static void checkWindow(WindowFunction function, String name, WindowDefinition spec, Frame frame) {
        if (spec.order().isEmpty()) {
            throw new SinterException("42601", name + " needs a window with ORDER BY")
                    .named("WINDOW_FUNCTION_FRAME_NOT_ORDERED");
        }
        if (spec.frame() == null || function.kind() == WindowFunction.Kind.NTH_VALUE) {
            return;
        }
        boolean offset = function.kind() == WindowFunction.Kind.LAG || function.kind() == WindowFunction.Kind.LEAD;
        boolean range = function.kind() == WindowFunction.Kind.CUME_DIST;
        Frame own = new Frame(range, Frame.Bound.UNBOUNDED, Frame.Bound.CURRENT_ROW);
        if (offset) {
            long rows = ((Literal) function.child(1)).value().low;
            Frame.Bound row = Frame.Bound.rows(function.kind() == WindowFunction.Kind.LAG ? -rows : rows);
            own = new Frame(false, row, row);
        }
        if (!frame.equals(own)) {
            throw new SinterException("42601", name + " cannot take the window frame " + frame);
        }
    }
}

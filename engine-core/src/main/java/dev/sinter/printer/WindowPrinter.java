package dev.sinter.printer;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Frame;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Window;
import dev.sinter.printer.QueryBlock.Kind;
import dev.sinter.printer.QueryBlock.Stage;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes a {@link Window} as items of a select list. */
final class WindowPrinter {
    private WindowPrinter() {}

    static QueryBlock print(Window window, PlanPrinter printer) {
        QueryBlock block = printer.print(window.child()).sortedInside();
        OperatorInputs inputs = new OperatorInputs(block);
        List<Expression> calls = window.calls().stream()
                .map(call -> inputs.local(call.unaliased()))
                .toList();
        List<Expression> partition = TreeNode.map(window.partitionKeys(), key -> key(key, inputs));
        List<SortOrder> order = SortOrder.mapKeys(window.order(), key -> key(key, inputs));
        block = inputs.block();
        block = block.open(
                block.stage() == Stage.WINDOW ? Stage.WINDOW : Stage.WHERE,
                LogicalPlan.concat(LogicalPlan.concat(calls, partition), SortOrder.keysOf(order)));
        String keys = keys(partition, order, block);
        for (int i = 0; i < calls.size(); i++) {
            WindowCall written = (WindowCall) calls.get(i);
            // Spark's dates wrap around where a frame reaches beyond their range, and its integers do not.
            String own = countsDays(written.frame(), order)
                    ? keys(partition, order, block, key -> "unix_date(" + key + ")")
                    : keys;
            String call = call(written, own, !order.isEmpty(), block);
            block.define(window.calls().get(i).toAttribute(), call, Kind.FIXED);
        }
        block.advance(Stage.WINDOW);
        return block;
    }

    private static boolean countsDays(Frame frame, List<SortOrder> order) {
        List<Frame.Reach> reaches = Stream.of(frame.start(), frame.end())
                .flatMap(bound -> Stream.ofNullable(bound.reach()))
                .toList();
        return !reaches.isEmpty()
                && order.get(0).key().type() == AtomicType.DATE
                && reaches.stream().allMatch(reach -> reach.distance().type().isIntegral());
    }

    /** The keys are written once for each call, and all must see the same random values. */
    private static Expression key(Expression key, OperatorInputs inputs) {
        return key.deterministic() ? inputs.local(key) : inputs.column(key);
    }

    /** PARTITION BY and ORDER BY, each if it has keys. */
    static String keys(List<Expression> partition, List<SortOrder> order, PrintScope scope) {
        return keys(partition, order, scope, UnaryOperator.identity());
    }

    private static String keys(
            List<Expression> partition, List<SortOrder> order, PrintScope scope, UnaryOperator<String> sortKey) {
        StringJoiner clauses = new StringJoiner(" ");
        if (!partition.isEmpty()) {
            clauses.add("PARTITION BY " + Expression.join(partition, ", ", key -> ExpressionPrinter.print(key, scope)));
        }
        StringJoiner keys = new StringJoiner(", ", "ORDER BY ", "");
        for (SortOrder key : order) {
            String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
            keys.add(sortKey.apply(ExpressionPrinter.print(key.key(), scope))
                    + (key.ascending() ? "" : " DESC")
                    + (key.nullsFirst() == key.ascending() ? "" : nulls));
        }
        return (order.isEmpty() ? clauses : clauses.add(keys.toString())).toString();
    }

    private static String call(WindowCall call, String keys, boolean ordered, PrintScope scope) {
        StringJoiner window = new StringJoiner(" ", " OVER (", ")");
        if (!keys.isEmpty()) {
            window.add(keys);
        }
        WindowFunction function = call.function() instanceof WindowFunction only ? only : null;
        if (function != null && !ordered) {
            // The analyzer numbers equal rows in no order, which SQL has no way to say but a constant key.
            window.add("ORDER BY 0");
        }
        boolean framed = function == null || function.kind() == WindowFunction.Kind.NTH_VALUE;
        Frame frame = call.frame();
        if (framed && !frame.equals(ordered ? Frame.UP_TO_PEERS : Frame.WHOLE_PARTITION)) {
            window.add((frame.range() ? "RANGE" : "ROWS") + " BETWEEN " + bound(frame.start(), "PRECEDING", scope)
                    + " AND " + bound(frame.end(), "FOLLOWING", scope));
        }
        if (function == null) {
            return AggregateCallPrinter.print((AggregateCall) call.function(), scope) + window;
        }
        return function.kind().name().toLowerCase(Locale.ROOT) + "("
                + Expression.join(function.children(), ", ", argument -> ExpressionPrinter.print(argument, scope))
                + (function.ignoresNulls() ? ") IGNORE NULLS" : ")") + window;
    }

    private static String bound(Frame.Bound bound, String side, PrintScope scope) {
        if (bound.unbounded()) {
            return "UNBOUNDED " + side;
        }
        Frame.Reach reach = bound.reach();
        if (reach != null) {
            return distance(reach.distance(), scope) + (reach.precedes() ? " PRECEDING" : " FOLLOWING");
        }
        long rows = Math.min(Math.abs(bound.offset()), Integer.MAX_VALUE);
        return rows == 0 ? "CURRENT ROW" : rows + (bound.offset() < 0 ? " PRECEDING" : " FOLLOWING");
    }

    /** A frame's bound cannot call a function, and a calendar interval has no literal. */
    private static String distance(Literal distance, PrintScope scope) {
        return distance.type() == AtomicType.INTERVAL
                ? "CAST(" + ExpressionPrinter.print(Interpreter.fold(Casts.to(distance, AtomicType.STRING)), scope)
                        + " AS INTERVAL)"
                : ExpressionPrinter.print(distance, scope);
    }
}

package dev.sinter.planner;

import dev.sinter.SinterException;
import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.AggregateBuffer;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Frame;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.function.CustomFunction;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.sort.SortExec;
import dev.sinter.physical.window.WindowExec;
import dev.sinter.plan.Window;
import dev.sinter.runtime.sort.GroupLimit;
import dev.sinter.runtime.window.WindowFrame;
import dev.sinter.runtime.window.WindowTerm;
import dev.sinter.tree.TreeNode;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans a window. The operator itself only counts, shifts and merges: keys and arguments are computed by a projection below
 * it, and results by one above it, where they are fused with their neighbours.
 */
final class WindowPlanner {
    private static final Frame EARLIER_ROWS = new Frame(false, Frame.Bound.UNBOUNDED, Frame.Bound.rows(-1));
    private static final Frame LATER_ROWS = new Frame(false, Frame.Bound.rows(1), Frame.Bound.UNBOUNDED);

    /** A {@link WindowTerm.Nth} whose frame has no columns yet. */
    private record Pick(Attribute source, Frame frame, long place, boolean skipsNulls, Attribute column) {}

    private final Planner planner;
    private final Window window;
    private final List<Attribute> partitionKeys = new ArrayList<>();
    private final List<WindowTerm> terms = new ArrayList<>();
    private final List<String> functions = new ArrayList<>();
    private final Map<Frame, AggregateBuffer> buffers = new LinkedHashMap<>();
    private final List<Pick> picks = new ArrayList<>();

    /** The ORDER BY key as an expression over the sorted rows, if a frame has a RANGE offset. */
    private @Nullable Expression rangeKey;

    /** Each call's column, as an expression over the operator's output. */
    private final Map<Attribute, Expression> results = new LinkedHashMap<>();

    WindowPlanner(Planner planner, Window window) {
        this.planner = planner;
        this.window = window;
    }

    /** Rows for which {@code condition} is not true may or may not be dropped. */
    Planned plan(Expression condition, Set<Attribute> required) {
        Map<Expression, Expression> filters = new HashMap<>();
        Planned input = withFilters(planner.planInput(window.child(), window, required), filters);
        EarlierKeys earlier = new EarlierKeys(input.plan());
        List<Expression> keys = new ArrayList<>();
        for (Expression key : window.partitionKeys()) {
            Expression compact = ProvenRanges.narrowed(
                    planner.lower(key, input), input.plan().facts());
            keys.add(earlier.reuse(Projection.isWidening(compact) ? compact.child(0) : compact));
        }
        SortPlanner sorts = new SortPlanner(planner);
        double rows = planner.estimator().rows(window.child());
        List<SortOrder> order = SortOrder.mapKeys(window.order(), key -> earlier.reuse(sorts.key(key, input, rows)));

        Projection columns = new Planned(earlier.plan(), input.columns())
                .projection(window.child().output(), required);
        for (Expression key : keys) {
            partitionKeys.add(columns.add(key, "key"));
        }
        order = SortOrder.mapKeys(order, key -> columns.add(key, "key"));
        if (hasRangeOffset()) {
            rangeKey = rangeKey(order.get(0).key(), input, columns);
        }
        Map<Attribute, WindowCall> aggregates = new LinkedHashMap<>();
        for (NamedExpression column : window.calls()) {
            WindowCall call = (WindowCall) column.unaliased();
            functions.add(call.sql());
            if (call.function() instanceof AggregateCall aggregate) {
                AggregateCall lowered = (AggregateCall) aggregate.mapChildren(
                        part -> filters.containsKey(part) ? filters.get(part) : planner.lower(part, input));
                aggregates.put(column.toAttribute(), new WindowCall(overColumns(lowered, columns), call.frame()));
            } else {
                results.put(
                        column.toAttribute(), function((WindowFunction) call.function(), call.frame(), input, columns));
            }
        }
        PhysicalPlan sorted = sorted(columns.build(), order, RankLimit.of(condition, window));
        aggregates.forEach((column, call) -> results.put(column, declare(call, sorted.facts())));
        PhysicalPlan withStates = addFrames(sorted);
        return results(new WindowExec(terms, partitionKeys, order, functions, withStates), input, required);
    }

    private boolean hasRangeOffset() {
        for (NamedExpression column : window.calls()) {
            Frame frame = ((WindowCall) column.unaliased()).frame();
            if (frame.start().reach() != null || frame.end().reach() != null) {
                return true;
            }
        }
        return false;
    }

    /** The column that rows are sorted by, unless that holds the key in another form. */
    private Expression rangeKey(Expression sortedBy, Planned input, Projection columns) {
        Expression key = window.order().get(0).key();
        if (sortedBy.type().equals(key.type())) {
            return sortedBy;
        }
        if (!key.deterministic()) {
            throw SinterException.unsupported(
                    "a RANGE frame with an offset on a random " + key.type().sql() + " key");
        }
        return computed(planner.lower(key, input), columns);
    }

    /** The rows as the window requires them. */
    private PhysicalPlan sorted(PhysicalPlan rows, List<SortOrder> order, @Nullable RankLimit limit) {
        PhysicalPlan input = SortPlanner.groupedInOrder(window.child(), rows, partitionKeys);
        if (!input.outputPartitioning().satisfies(Partitioning.clusteredBy(partitionKeys))) {
            input = limit == null ? input : limit.applyTo(input, partitionKeys, order);
            if (partitionKeys.isEmpty() && !order.isEmpty() && window.child().maxRows() > ColumnarBatch.ROWS) {
                // One worker gets all the rows, but all workers can sort them. A few keep their ties in order instead.
                input = EnsureRequirements.apply(new SortExec(order, SortExec.Extent.GLOBAL, input));
            }
        }
        PhysicalPlan sorted = EnsureRequirements.apply(
                        new WindowExec(List.of(), partitionKeys, order, functions, input))
                .child(0);
        if (limit == null || order.isEmpty() || !(sorted instanceof SortExec) || TreeNode.identical(sorted, input)) {
            return sorted;
        }
        List<SortOrder> keys = sorted.outputOrdering();
        GroupLimit groups = new GroupLimit(keys.size() - order.size(), limit.limit(), limit.dense());
        return SortExec.ofGroups(keys, groups, sorted.child(0));
    }

    private Expression function(WindowFunction function, Frame frame, Planned input, Projection columns) {
        WindowFunction.Kind kind = function.kind();
        if (kind == WindowFunction.Kind.NTH_VALUE) {
            Expression value = planner.lower(function.child(0), input);
            return pick(value, frame, intOf(function.child(1)), function.ignoresNulls(), columns);
        }
        if (kind != WindowFunction.Kind.LAG && kind != WindowFunction.Kind.LEAD) {
            int parts = kind == WindowFunction.Kind.NTILE ? intOf(function.child(0)) : 0;
            Attribute column = new Attribute(kind.name().toLowerCase(Locale.ROOT), function.type());
            terms.add(new WindowTerm.Ranking(kind, parts, column));
            return column;
        }
        long offset = (kind == WindowFunction.Kind.LAG ? -1L : 1L) * intOf(function.child(1));
        Expression value = planner.lower(function.child(0), input);
        boolean skipsNulls = function.ignoresNulls() && offset != 0;
        Expression shifted = skipsNulls
                ? pick(value, offset < 0 ? EARLIER_ROWS : LATER_ROWS, offset, true, columns)
                : shift(value, offset, columns);
        Expression fallback = planner.lower(function.child(2), input);
        if (fallback instanceof Literal literal && literal.isNull()) {
            return shifted;
        }
        columns.keepInputsOf(fallback);
        Expression witness =
                !skipsNulls && input.plan().facts().nullable(value) ? shift(Literal.TRUE, offset, columns) : shifted;
        return CaseWhen.of(new IsNotNull(witness), shifted, fallback);
    }

    private static int intOf(Expression constant) {
        return (int) Interpreter.fold(constant).value().low;
    }

    /** A value so many rows later, which is moved in its compact form. */
    private Expression shift(Expression value, long offset, Projection columns) {
        Expression compact = columns.addCompact(value, new Attribute("argument", value.type()));
        Attribute source = compact.references().iterator().next();
        Attribute shifted = new Attribute(offset < 0 ? "lag" : "lead", source.type());
        terms.add(new WindowTerm.Shift(source, offset, shifted));
        return compact.substitute(Map.of(source, shifted));
    }

    /** The value at a place in a frame, which is likewise moved in its compact form. */
    private Expression pick(Expression value, Frame frame, long place, boolean skipsNulls, Projection columns) {
        Expression compact = columns.addCompact(value, new Attribute("argument", value.type()));
        Attribute source = compact.references().iterator().next();
        Attribute picked = new Attribute("nth_value", source.type());
        picks.add(new Pick(source, frame, place, skipsNulls, picked));
        return compact.substitute(Map.of(source, picked));
    }

    /** Adds a column for each FILTER that calls the application's code, since a call's arguments read it again. */
    private Planned withFilters(Planned input, Map<Expression, Expression> filters) {
        Projection columns = Projection.keepingAll(input.plan());
        for (NamedExpression column : window.calls()) {
            if (((WindowCall) column.unaliased()).function() instanceof AggregateCall call
                    && !(call.filter() instanceof Literal)
                    && call.filter().deterministic()
                    && CustomFunction.runsUserCode(call.filter())) {
                filters.put(call.filter(), columns.add(planner.lower(call.filter(), input), "filter"));
            }
        }
        return filters.isEmpty() ? input : new Planned(columns.build(), input.columns(), input.rows());
    }

    /** The call with its arguments and FILTER computed beforehand; an argument that can fail, only where the FILTER holds. */
    private static AggregateCall overColumns(AggregateCall call, Projection columns) {
        Expression filter = call.filter();
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (!argument.canFail() || filter.equals(Literal.TRUE)) {
                arguments.add(computed(argument, columns));
            } else if (filter.deterministic()) {
                arguments.add(computed(CaseWhen.of(filter, argument, Literal.nullOf(argument.type())), columns));
            } else {
                throw SinterException.unsupported("a random FILTER on a window aggregate whose argument can fail");
            }
        }
        return call.with(arguments, call.distinct(), computed(filter, columns));
    }

    private static Expression computed(Expression value, Projection columns) {
        return value instanceof Literal ? value : columns.addCompact(value, new Attribute("argument", value.type()));
    }

    private Expression declare(WindowCall call, Facts facts) {
        Frame frame = call.frame();
        AggregateBuffer buffer = buffers.computeIfAbsent(
                frame, unused -> new AggregateBuffer(facts, window.child().maxRows(), frame.holdsCurrentRow()));
        return buffer.declare((AggregateCall) call.function());
    }

    /** Adds a term for each accumulator, and returns the rows with the columns that those terms read. */
    private PhysicalPlan addFrames(PhysicalPlan rows) {
        Projection columns = new Projection(rows);
        rows.output().forEach(columns::keepInputsOf);
        for (Pick pick : picks) {
            WindowFrame frame = placed(pick.frame(), columns, rows.facts());
            terms.add(new WindowTerm.Nth(pick.source(), frame, pick.place(), pick.skipsNulls(), pick.column()));
        }
        buffers.forEach((written, buffer) -> {
            WindowFrame frame = placed(written, columns, rows.facts());
            for (Accumulator accumulator : buffer.accumulators()) {
                Attribute rowState = WindowTerm.Framed.isOneLong(accumulator)
                        ? columns.add(planner.simplified(stateOfOneRow(accumulator), rows.facts()), "state")
                        : null;
                terms.add(new WindowTerm.Framed(accumulator, frame, rowState));
            }
            for (ObjectAccumulator object : buffer.objectAccumulators()) {
                terms.add(new WindowTerm.Imperative(object, frame));
            }
        });
        return columns.build();
    }

    private WindowFrame placed(Frame frame, Projection columns, Facts facts) {
        return new WindowFrame(frame, placed(frame.start(), columns, facts), placed(frame.end(), columns, facts));
    }

    private WindowFrame.@Nullable Reach placed(Frame.Bound bound, Projection columns, Facts facts) {
        Frame.Reach reach = bound.reach();
        if (reach == null) {
            return null;
        }
        Expression value = Objects.requireNonNull(rangeKey);
        Map<Attribute, Expression> current = Map.of(Frame.key(value.type()), value);
        Attribute key = columns.add(planner.simplified(reach.key().substitute(current), facts), "key");
        Attribute limit = columns.add(planner.simplified(reach.limit().substitute(current), facts), "limit");
        return new WindowFrame.Reach(window.order().get(0).withKey(key), limit);
    }

    private static Expression stateOfOneRow(Accumulator accumulator) {
        Accumulator.Slot slot = accumulator.slots().get(0);
        Expression updated = slot.update().substitute(Map.of(slot.current(), slot.initial()));
        return accumulator.guard().equals(Literal.TRUE)
                ? updated
                : CaseWhen.of(accumulator.guard(), updated, slot.initial());
    }

    private Planned results(PhysicalPlan plan, Planned input, Set<Attribute> required) {
        Projection output =
                new Planned(plan, input.columns()).projection(window.child().output(), required);
        Map<Attribute, Expression> columns = new HashMap<>(input.columns());
        results.forEach((column, result) ->
                columns.put(column, output.addCompact(planner.simplified(result, plan.facts()), column)));
        return new Planned(output.build(), columns);
    }
}

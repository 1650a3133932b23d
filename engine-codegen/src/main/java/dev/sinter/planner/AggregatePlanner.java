package dev.sinter.planner;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.AggregateBuffer;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.CustomFunction;
import dev.sinter.function.collection.NestedKeys;
import dev.sinter.physical.ExpandExec;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.ProjectExec;
import dev.sinter.physical.aggregate.HashAggregateExec;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Sort;
import dev.sinter.runtime.aggregate.AggregationSpec;
import dev.sinter.runtime.aggregate.HeapStates;
import dev.sinter.types.Layout;
import dev.sinter.vector.DebugFlags;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Plans an aggregate: as a partial and a final step around an exchange, or as one step where the input is clustered by the
 * keys already. Grouping sets are expanded between the steps, where there are the fewest rows.
 */
final class AggregatePlanner {
    /** An input of about this many rows is read by one worker if the result shows their order. */
    private static final int SMALL_INPUT = 1 << 16;

    private static final int MANY_GROUPS = 1 << 13;
    private static final int FEW_ROWS_PER_GROUP = 32;

    private final Planner planner;
    private final Aggregate aggregate;
    private final Planned input;
    private final Projection inputColumns;
    /** Each logical output column, as an expression over the keys and slots. */
    private final Map<Attribute, Expression> results = new LinkedHashMap<>();

    private final List<AggregateCall> lowered = new ArrayList<>();
    private final List<String> functions = new ArrayList<>();
    private final List<ObjectAccumulator> objects = new ArrayList<>();

    AggregatePlanner(Planner planner, Aggregate aggregate) {
        this.planner = planner;
        this.aggregate = aggregate;
        this.input = planner.planInput(aggregate.child(), aggregate, Set.of());
        this.inputColumns = new Projection(lowerCalls());
    }

    /** Gives the input with a column for each FILTER that must be evaluated once, since arguments depend on those. */
    private PhysicalPlan lowerCalls() {
        Projection filters = Projection.keepingAll(input.plan());
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            AggregateCall call =
                    (AggregateCall) AggregateCall.of(aggregate, i).mapChildren(child -> planner.lower(child, input));
            lowered.add(
                    showsEachEvaluation(call.filter())
                            ? call.with(call.arguments(), call.distinct(), filters.add(call.filter(), "filter"))
                            : call);
        }
        return filters.build();
    }

    Planned plan() {
        Set<Attribute> distinctKeys = new LinkedHashSet<>();
        for (NamedExpression key : aggregate.keys()) {
            Expression value =
                    inputColumns.addKey(normalized(CodedStrings.ofChoice(planner.lower(key.unaliased(), input))), key);
            results.put(key.toAttribute(), value);
            value.addReferences(distinctKeys);
        }
        List<Attribute> keys = List.copyOf(distinctKeys);
        Set<Attribute> carriedColumns = new LinkedHashSet<>();
        Map<Attribute, AggregateCall> calls = new LinkedHashMap<>();
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            NamedExpression output = aggregate.aggregates().get(i);
            AggregateCall call = lowered.get(i);
            functions.add(AggregateCall.of(aggregate, i).sql());
            if (!keys.isEmpty() && firstValueServes(call)) {
                Expression value = inputColumns.addCompact(call.child(0), output);
                results.put(output.toAttribute(), value);
                value.addReferences(carriedColumns);
            } else {
                calls.put(
                        output.toAttribute(), (AggregateCall) call.mapChildren(part -> argument(part, call.filter())));
            }
        }
        carriedColumns.removeAll(distinctKeys);
        List<Attribute> carried = List.copyOf(carriedColumns);
        double inputRows = planner.estimator().rows(aggregate.child());
        PhysicalPlan rows = inputColumns.build();
        Aggregate.GroupingSets sets = aggregate.groupingSets();
        boolean consumes = sets != null && consumesPartials(calls.values());
        if ((consumes && keys.isEmpty())
                || (followsInputOrder(calls.values()) && (inputRows <= SMALL_INPUT || Sort.shows(aggregate.child())))) {
            rows = rows.outputPartitioning() == Partitioning.Plain.SINGLE
                    ? rows
                    : new ExchangeExec(Partitioning.Plain.SINGLE, rows);
            if (sets != null && !keys.isEmpty()) {
                // Merging the states of finer groups would put their rows out of order.
                rows = expand(sets, rows, rows.output());
                keys = rows.output().subList(0, aggregate.keys().size() + 1);
                sets = null;
            }
        } else if (consumes) {
            rows = expand(Objects.requireNonNull(sets), rows, rows.output());
            keys = rows.output().subList(0, aggregate.keys().size() + 1);
            sets = null;
        } else if (sets == null) {
            rows = SharedExchange.below(aggregate, keys, rows.clusteredBy(keys), planner.estimator());
            if (!keys.isEmpty()
                    && rowsTravelCheaperThanStates(calls.values(), inputRows)
                    && !rows.outputPartitioning().satisfies(Partitioning.clusteredBy(keys))) {
                rows = new ExchangeExec(Partitioning.clusteredBy(keys), rows);
            }
        }
        List<Accumulator> accumulators = declare(calls, rows.facts(), !keys.isEmpty());

        double groups = planner.estimator().rows(aggregate);
        boolean oneStep = sets == null && rows.outputPartitioning().satisfies(Partitioning.clusteredBy(keys));
        AggregationSpec.Mode first = oneStep ? AggregationSpec.Mode.COMPLETE : AggregationSpec.Mode.PARTIAL;
        PhysicalPlan plan = new HashAggregateExec(
                new AggregationSpec(first, keys, carried, accumulators, objects, functions, inputRows, groups), rows);
        if (sets != null) {
            plan = expand(
                    sets, plan, plan.output().subList(keys.size(), plan.output().size()));
            keys = plan.output().subList(0, aggregate.keys().size() + 1);
        }
        if (!oneStep) {
            AggregationSpec merge = new AggregationSpec(
                    AggregationSpec.Mode.FINAL, keys, carried, accumulators, objects, functions, groups, groups);
            plan = EnsureRequirements.apply(new HashAggregateExec(merge, plan));
        }
        Projection output = new Projection(plan);
        Map<Attribute, Expression> columns = new HashMap<>();
        for (Map.Entry<Attribute, Expression> result : results.entrySet()) {
            Expression value = planner.simplified(result.getValue(), plan.facts());
            columns.put(result.getKey(), output.addCompact(value, result.getKey()));
        }
        return new Planned(output.build(), columns);
    }

    private static boolean followsInputOrder(Collection<AggregateCall> calls) {
        for (AggregateCall call : calls) {
            if (call.function().followsInputOrder()) {
                return true;
            }
        }
        return false;
    }

    /** With many groups, a partial step would make each state twice, and miss the cache for every row. */
    private boolean rowsTravelCheaperThanStates(Collection<AggregateCall> calls, double inputRows) {
        for (AggregateCall call : calls) {
            if (call.function() instanceof ImperativeAggregate function && !function.consumesPartials()) {
                double groups = planner.estimator().rows(aggregate);
                if (groups >= MANY_GROUPS && (function.keepsEveryRow() || inputRows <= FEW_ROWS_PER_GROUP * groups)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean consumesPartials(Collection<AggregateCall> calls) {
        for (AggregateCall call : calls) {
            if (call.function() instanceof ImperativeAggregate function && function.consumesPartials()) {
                return true;
            }
        }
        return false;
    }

    /** A group's key is the first that was seen, which must not be a negative zero. */
    private static Expression normalized(Expression key) {
        // The analyzer has sorted the maps that SQL groups by; any others must keep their order.
        if (key.type().layout() == Layout.NESTED && !key.type().holdsMap()) {
            return NestedKeys.normalized(key);
        }
        return key.type().isFloating()
                ? new Arithmetic(Arithmetic.Operator.ADD, key, new Literal(new Value(), key.type()))
                : key;
    }

    /** Whether a call wants any value that is not NULL, of an argument that never is. */
    private boolean firstValueServes(AggregateCall call) {
        return aggregate.groupingSets() == null
                && picksAnyValue(call)
                && call.filter().equals(Literal.TRUE)
                && !input.plan().facts().nullable(call.child(0));
    }

    private static boolean picksAnyValue(AggregateCall call) {
        return call.function().equals(Aggregates.anyValue(call.child(0)).function());
    }

    /** Accumulators may evaluate an argument more than once, so one that would show it is computed before. */
    private Expression argument(Expression value, Expression filter) {
        if (showsEachEvaluation(value)) {
            boolean always = filter.equals(Literal.TRUE);
            return inputColumns.add(
                    always ? value : CaseWhen.of(filter, value, Literal.nullOf(value.type())), "argument");
        }
        inputColumns.keepInputsOf(value);
        return value;
    }

    private static boolean showsEachEvaluation(Expression value) {
        return !value.deterministic()
                || (!(value instanceof Attribute || value instanceof Literal) && CustomFunction.runsUserCode(value));
    }

    private List<Accumulator> declare(Map<Attribute, AggregateCall> calls, Facts facts, boolean keyed) {
        AggregateBuffer buffer = new AggregateBuffer(facts, aggregate.child().maxRows(), keyed);
        double rows = planner.estimator().rows(aggregate.child());
        if (rows >= DebugFlags.MORSEL_ROWS
                && rows > FEW_ROWS_PER_GROUP * planner.estimator().rows(aggregate)) {
            buffer.expectManyRowsEach();
        }
        calls.forEach((output, call) -> results.put(output, declare(call, buffer)));
        List<Accumulator> accumulators = new ArrayList<>();
        for (Accumulator accumulator : buffer.accumulators()) {
            List<Accumulator.Slot> slots = new ArrayList<>();
            for (Accumulator.Slot slot : accumulator.slots()) {
                Expression update = planner.simplified(slot.update(), facts);
                slots.add(new Accumulator.Slot(
                        slot.current(), slot.incoming(), slot.initial(), update, slot.merge(), slot.domain()));
            }
            accumulators.add(
                    new Accumulator(slots, planner.simplified(accumulator.guard(), facts), accumulator.counts()));
        }
        for (ObjectAccumulator object : buffer.objectAccumulators()) {
            objects.add(HeapStates.withColumns(object.mapInputs(part -> planner.simplified(part, facts))));
        }
        return accumulators;
    }

    /** A function that only picks one of its values can pick among their compact forms. */
    private static Expression declare(AggregateCall call, AggregateBuffer buffer) {
        Expression value = call.child(0);
        if (!Projection.isWidening(value) || !call.function().picksBlindly()) {
            return buffer.declare(call);
        }
        List<Expression> arguments = new ArrayList<>(call.arguments());
        arguments.set(0, value.child(0));
        AggregateCall compact =
                new AggregateCall(call.function(), arguments, value.child(0).type(), false, call.filter());
        return value.withChildren(List.of(buffer.declare(compact)));
    }

    /** Each row once for each set, as: the keys, which are NULL outside the set; the set's index; the other columns. */
    private PhysicalPlan expand(Aggregate.GroupingSets sets, PhysicalPlan rows, List<Attribute> others) {
        List<NamedExpression> columns = new ArrayList<>();
        for (NamedExpression key : aggregate.keys()) {
            List<Expression> containing = new ArrayList<>(List.of(Literal.of(-1)));
            for (int set = 0; set < sets.sets().size(); set++) {
                if (sets.sets().get(set).contains(columns.size())) {
                    containing.add(Literal.of(set));
                }
            }
            Expression value = Objects.requireNonNull(results.get(key.toAttribute()));
            Attribute column = value.references().iterator().next();
            Alias masked = new Alias(
                    CaseWhen.of(new In(sets.index(), containing), column, Literal.nullOf(column.type())), key.name());
            columns.add(masked);
            results.put(key.toAttribute(), value.substitute(Map.of(column, masked.toAttribute())));
        }
        columns.add(sets.index());
        results.put(sets.index(), sets.index());
        columns.addAll(others);
        return new ProjectExec(columns, new ExpandExec(sets.sets().size(), sets.index(), rows));
    }
}

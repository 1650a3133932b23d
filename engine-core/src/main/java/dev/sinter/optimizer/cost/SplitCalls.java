package dev.sinter.optimizer.cost;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.AggregateFunction;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.aggregate.LegacyTotal;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An aggregate's calls in two steps: parts over one input of its joins, and totals of those parts over the joins. */
final class SplitCalls {
    private final Aggregate aggregate;
    private final LogicalPlan input;
    /** Whether a join may put a row of NULLs in the place of the input's. */
    private final boolean padded;

    private final Map<AggregateCall, Alias> parts = new LinkedHashMap<>();
    private final List<NamedExpression> totals = new ArrayList<>();
    private final Map<Attribute, Expression> results = new HashMap<>();

    private SplitCalls(Aggregate aggregate, LogicalPlan input, boolean padded) {
        this.aggregate = aggregate;
        this.input = input;
        this.padded = padded;
    }

    /** Null if a call cannot be split at this input. */
    static @Nullable SplitCalls of(Aggregate aggregate, LogicalPlan input, boolean padded) {
        SplitCalls calls = new SplitCalls(aggregate, input, padded);
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            if (!calls.canSplit(AggregateCall.of(aggregate, i))) {
                return null;
            }
        }
        return calls;
    }

    private boolean canSplit(AggregateCall call) {
        if (call.distinct()) {
            return false;
        }
        CaseWhen choice = choiceOf(call);
        if (choice != null) {
            for (int i = 0; i <= choice.branches(); i++) {
                if (!canSplit(Aggregates.sum(i < choice.branches() ? choice.value(i) : choice.otherwise()))) {
                    return false;
                }
            }
            return true;
        }
        return input.outputSet().containsAll(call.references())
                && !Safety.canFail(call, input)
                && isDivisible(isPlainMean(call) ? sumOf(call) : call, input)
                && (!padded || countsRows(call) || skipsPadding(call));
    }

    /** The argument of a sum, if it is a CASE that reads other inputs too. It can choose among sums of its values. */
    private @Nullable CaseWhen choiceOf(AggregateCall call) {
        return Aggregates.isSum(call.function())
                        && !padded
                        && call.filter().equals(Literal.TRUE)
                        && call.child(0) instanceof CaseWhen choice
                        && !input.outputSet().containsAll(choice.references())
                ? choice
                : null;
    }

    /** Whether a call is exactly its sum divided by its count, as doubles. */
    private static boolean isPlainMean(AggregateCall call) {
        return call.function().equals(Aggregates.AVG)
                && (call.child(0).type().isIntegral() || call.child(0).type() == AtomicType.DOUBLE);
    }

    private static AggregateCall sumOf(AggregateCall mean) {
        return Aggregates.sum(mean.child(0)).with(mean.arguments(), false, mean.filter());
    }

    private static boolean isDivisible(AggregateCall call, LogicalPlan input) {
        AggregateFunction function = call.function();
        if (!Aggregates.isSum(function)) {
            return function.equals(Aggregates.COUNT)
                    || function.equals(Aggregates.MIN)
                    || function.equals(Aggregates.MAX);
        }
        // A part of a sum must not overflow where the whole would not, or where the join drops that part.
        Expression value = call.arguments().get(0);
        if (value.type().isFloating() || (value.type().isIntegral() && value.type() != AtomicType.LONG)) {
            return true;
        }
        if (call.type() instanceof DecimalType decimal && decimal.precision() < DecimalType.MAX_PRECISION) {
            return true;
        }
        Domain bounds = input.facts().of(value);
        return value.type().isNumeric()
                && bounds.isBounded()
                && (call.type() instanceof DecimalType
                        || (double) bounds.magnitude() * (double) input.maxRows() < 9e18);
    }

    private static boolean countsRows(AggregateCall call) {
        return call.arguments().isEmpty() && call.filter().equals(Literal.TRUE);
    }

    /** Whether a row of NULLs adds nothing to the call's result. */
    private static boolean skipsPadding(AggregateCall call) {
        Set<Attribute> needed = new HashSet<>();
        Facts.addNullRejected(call.filter(), needed);
        for (Expression argument : call.arguments()) {
            Facts.addNullRejected(new IsNotNull(argument), needed);
        }
        return !needed.isEmpty();
    }

    /** The input's columns that the calls' conditions read, or that are among those given. */
    List<Attribute> keys(Set<Attribute> read) {
        Set<Attribute> keys = new LinkedHashSet<>(read);
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            addConditions(AggregateCall.of(aggregate, i), keys);
        }
        keys.retainAll(input.outputSet());
        return List.copyOf(keys);
    }

    private void addConditions(AggregateCall call, Set<Attribute> read) {
        CaseWhen choice = choiceOf(call);
        if (choice != null) {
            for (int i = 0; i < choice.branches(); i++) {
                choice.condition(i).addReferences(read);
                addConditions(Aggregates.sum(choice.value(i)), read);
            }
            addConditions(Aggregates.sum(choice.otherwise()), read);
        }
    }

    /** The first step, to be put in the input's place. */
    LogicalPlan start(List<Attribute> keys) {
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            NamedExpression column = aggregate.aggregates().get(i);
            results.put(column.toAttribute(), result(AggregateCall.of(aggregate, i), column.name()));
        }
        return new Aggregate(keys, List.copyOf(parts.values()), input);
    }

    /** The second step, with the output that the aggregate had. */
    LogicalPlan finish(LogicalPlan joins) {
        return finish(joins, List.of(), aggregate.output());
    }

    /** The second step with further calls, and with an output that includes those. */
    LogicalPlan finish(LogicalPlan parted, List<NamedExpression> calls, List<Attribute> output) {
        List<NamedExpression> columns = new ArrayList<>();
        for (Attribute column : output) {
            Expression result = results.get(column);
            columns.add(result == null ? column : column.defineAs(result));
        }
        return new Project(
                columns,
                new Aggregate(aggregate.keys(), LogicalPlan.concat(totals, calls), aggregate.groupingSets(), parted));
    }

    private Expression result(AggregateCall call, String name) {
        if (isPlainMean(call)) {
            AggregateCall count = Aggregates.count(call.arguments()).with(call.arguments(), false, call.filter());
            return new Arithmetic(
                    Arithmetic.Operator.DIVIDE,
                    Casts.to(result(sumOf(call), name), AtomicType.DOUBLE),
                    Casts.to(result(count, name), AtomicType.DOUBLE));
        }
        Alias total = new Alias(combine(call, part(call, name)), name);
        totals.add(total);
        return call.function().equals(Aggregates.COUNT)
                ? new Coalesce(List.of(total.toAttribute(), Literal.of(0L)))
                : Casts.to(total.toAttribute(), call.type()).at(call.origin());
    }

    /** What a row of the joins adds to a call. */
    private Expression part(AggregateCall call, String name) {
        CaseWhen choice = choiceOf(call);
        if (choice != null) {
            List<Expression> children = new ArrayList<>(choice.children());
            for (int i = 0; i < children.size(); i++) {
                if (i % 2 == 1 || i == children.size() - 1) {
                    children.set(
                            i,
                            children.get(i) instanceof Literal literal && literal.isNull()
                                    ? Literal.nullOf(call.type())
                                    : part(Aggregates.sum(children.get(i)), name));
                }
            }
            return choice.withChildren(children);
        }
        return parts.computeIfAbsent(call, key -> new Alias(call, name)).toAttribute();
    }

    private Expression combine(AggregateCall call, Expression part) {
        if (call.function().equals(Aggregates.MIN) || call.function().equals(Aggregates.MAX)) {
            return call.with(List.of(part), false, Literal.TRUE);
        }
        Expression value = padded && countsRows(call) ? new Coalesce(List.of(part, Literal.of(1L))) : part;
        AggregateCall total = Aggregates.sum(value);
        return (call.function() instanceof LegacyTotal ? LegacyTotal.of(total) : total).at(call.origin());
    }
}

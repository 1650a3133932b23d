package dev.sinter.optimizer.cost;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.AggregateFunction;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.tree.Rule;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Groups one side of a join before joining it, where that leaves the join several times fewer rows.
 *
 * <pre>
 * Aggregate [name], [count(v)]            Aggregate [name], [sum(n)]
 * +- Join id = k                     =>   +- Join id = k
 *    :- Small                                :- Small
 *    +- Big                                  +- Aggregate [k], [count(v) AS n], Big
 * </pre>
 */
public final class PushAggregateThroughJoin implements Rule<LogicalPlan> {
    private static final double LEAST_REDUCTION = 5;
    /** A join that keeps less of the side than this does better to filter it first. */
    private static final double LEAST_MATCHED = 0.5;

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        Estimator estimator = new Estimator();
        return plan.transformDown(node -> node instanceof Aggregate aggregate ? push(aggregate, estimator) : node);
    }

    private static LogicalPlan push(Aggregate aggregate, Estimator estimator) {
        LogicalPlan input = aggregate.child();
        while (input instanceof Project project && project.definitions().isEmpty()) {
            input = project.child();
        }
        if (!(input instanceof Join join)
                || !(join.type() == JoinType.INNER
                        || join.type() == JoinType.LEFT_OUTER
                        || join.type() == JoinType.RIGHT_OUTER)
                || aggregate.aggregates().isEmpty()
                || !Safety.isDeterministic(join)
                || !Safety.isDeterministic(aggregate)) {
            return aggregate;
        }
        for (int side = 0; side < 2; side++) {
            List<Attribute> keys = keysOn(join.child(side), aggregate, join);
            if (canSplit(aggregate, join, side, keys) && pays(join, side, keys, estimator)) {
                return split(aggregate, join, side, keys);
            }
        }
        return aggregate;
    }

    /** The side's columns that the join and the grouping read. */
    private static List<Attribute> keysOn(LogicalPlan side, Aggregate aggregate, Join join) {
        Set<Attribute> keys = join.references();
        for (NamedExpression key : aggregate.keys()) {
            key.addReferences(keys);
        }
        keys.retainAll(side.outputSet());
        return List.copyOf(keys);
    }

    private static boolean isPadded(Join join, int side) {
        return side == 0 ? join.type().keepsUnmatchedRight() : join.type().keepsUnmatchedLeft();
    }

    private static boolean canSplit(Aggregate aggregate, Join join, int side, List<Attribute> keys) {
        LogicalPlan input = join.child(side);
        for (Attribute key : keys) {
            if (!Safety.equalMeansSame(key.type())) {
                return false;
            }
        }
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            AggregateCall call = aggregate.call(i);
            if (call.distinct()
                    || !input.outputSet().containsAll(call.references())
                    || Safety.canFail(call, input)
                    || !isDivisible(call, input)
                    || (isPadded(join, side) && !countsRows(call) && !skipsPadding(call))) {
                return false;
            }
        }
        return !keys.isEmpty() && !(input instanceof Aggregate);
    }

    private static boolean isDivisible(AggregateCall call, LogicalPlan input) {
        AggregateFunction function = call.function();
        if (!function.equals(Aggregates.SUM)) {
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

    private static boolean pays(Join join, int side, List<Attribute> keys, Estimator estimator) {
        LogicalPlan input = join.child(side);
        double rows = estimator.rows(input);
        for (Attribute key : keys) {
            if (!estimator.columns(input).column(key).measured()) {
                return false;
            }
        }
        return estimator.groups(input, keys) * LEAST_REDUCTION <= rows && estimator.rows(join) >= LEAST_MATCHED * rows;
    }

    private static LogicalPlan split(Aggregate aggregate, Join join, int side, List<Attribute> keys) {
        List<NamedExpression> parts = new ArrayList<>();
        List<NamedExpression> totals = new ArrayList<>();
        Map<Attribute, Expression> results = new HashMap<>();
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            NamedExpression column = aggregate.aggregates().get(i);
            AggregateCall call = aggregate.call(i);
            Alias part = new Alias(call, column.name());
            Alias total = new Alias(combine(call, part.toAttribute(), isPadded(join, side)), column.name());
            parts.add(part);
            totals.add(total);
            results.put(
                    column.toAttribute(),
                    call.function().equals(Aggregates.COUNT)
                            ? new Coalesce(List.of(total.toAttribute(), Literal.of(0L)))
                            : Cast.to(total.toAttribute(), call.type()).at(call.origin()));
        }
        List<LogicalPlan> inputs = new ArrayList<>(join.children());
        inputs.set(side, new Aggregate(keys, parts, join.child(side)));
        List<NamedExpression> columns = new ArrayList<>();
        for (Attribute column : aggregate.output()) {
            Expression result = results.get(column);
            columns.add(result == null ? column : column.defineAs(result));
        }
        return new Project(
                columns, new Aggregate(aggregate.keys(), totals, aggregate.groupingSets(), join.withChildren(inputs)));
    }

    private static Expression combine(AggregateCall call, Attribute part, boolean padded) {
        if (call.function().equals(Aggregates.MIN) || call.function().equals(Aggregates.MAX)) {
            return call.with(List.of(part), false, Literal.TRUE);
        }
        Expression value = padded && countsRows(call) ? new Coalesce(List.of(part, Literal.of(1L))) : part;
        return Aggregates.sum(value).at(call.origin());
    }
}

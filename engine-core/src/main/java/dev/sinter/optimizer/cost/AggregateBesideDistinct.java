package dev.sinter.optimizer.cost;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes plain calls in the same pass that removes the duplicates for DISTINCT ones. With many groups that beats a
 * branch for each kind, whose results would have to be grouped once more.
 *
 * <pre>
 * Aggregate [k], [count(DISTINCT a), sum(b)]   =>   Aggregate [k], [count(a), sum(part)]
 *                                                     Aggregate [k, a], [sum(b) AS part]
 * </pre>
 */
public final class AggregateBesideDistinct extends BottomUpRule<LogicalPlan> {
    /** Fewer groups stay in the cache, where a branch of their own costs the plain calls next to nothing. */
    private static final int MANY_GROUPS = 1 << 13;

    public AggregateBesideDistinct() {
        super(NodeKinds.DISTINCT_CALL);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof Aggregate aggregate)
                || aggregate.groupingSets() != null
                || aggregate.keys().isEmpty()) {
            return plan;
        }
        List<NamedExpression> plain = new ArrayList<>();
        List<NamedExpression> distinct = new ArrayList<>();
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            AggregateCall call = AggregateCall.of(aggregate, i);
            (call.distinct() ? distinct : plain).add(aggregate.aggregates().get(i));
        }
        List<Expression> arguments = plain.isEmpty() ? null : sharedArguments(distinct);
        if (arguments == null || !hasManyGroups(aggregate)) {
            return plan;
        }
        LogicalPlan stacked = stack(aggregate, plain, distinct, arguments);
        return stacked == null ? plan : stacked;
    }

    /** What all calls deduplicate, if there is such a thing and it can serve as keys. */
    private static @Nullable List<Expression> sharedArguments(List<NamedExpression> distinct) {
        List<Expression> arguments = null;
        for (NamedExpression column : distinct) {
            AggregateCall call = (AggregateCall) column.unaliased();
            if (!call.filter().equals(Literal.TRUE)
                    || !call.deterministic()
                    || call.function().ignoresDuplicates()
                    || call.function().followsInputOrder()
                    || (arguments != null && !arguments.equals(call.arguments()))) {
                return null;
            }
            arguments = call.arguments();
            for (Expression argument : arguments) {
                if (argument.references().isEmpty()) {
                    return null;
                }
            }
        }
        return arguments;
    }

    private static boolean hasManyGroups(Aggregate aggregate) {
        for (Expression expression : aggregate.expressions()) {
            if (!expression.deterministic()) {
                return false;
            }
        }
        return new Estimator().rows(aggregate) >= MANY_GROUPS;
    }

    private static @Nullable LogicalPlan stack(
            Aggregate aggregate,
            List<NamedExpression> plain,
            List<NamedExpression> distinct,
            List<Expression> arguments) {
        List<NamedExpression> columns = new ArrayList<>(aggregate.child().output());
        Map<Expression, Attribute> finerKeys = new LinkedHashMap<>();
        List<NamedExpression> keys = new ArrayList<>();
        for (NamedExpression key : aggregate.keys()) {
            Attribute column = columnOf(key.unaliased(), finerKeys, columns);
            keys.add(key instanceof Attribute ? key : key.toAttribute().defineAs(column));
        }
        List<Expression> deduplicated = new ArrayList<>();
        for (Expression argument : arguments) {
            deduplicated.add(columnOf(argument, finerKeys, columns));
        }
        LogicalPlan input = columns.size() == aggregate.child().output().size()
                ? aggregate.child()
                : new Project(columns, aggregate.child());
        SplitCalls split = SplitCalls.of(new Aggregate(keys, plain, input), input, false);
        if (split == null) {
            return null;
        }
        List<NamedExpression> calls = new ArrayList<>();
        for (NamedExpression column : distinct) {
            AggregateCall call = (AggregateCall) column.unaliased();
            calls.add(column.toAttribute().defineAs(call.with(deduplicated, false, Literal.TRUE)));
        }
        return split.finish(split.start(List.copyOf(finerKeys.values())), calls, aggregate.output());
    }

    private static Attribute columnOf(
            Expression value, Map<Expression, Attribute> known, List<NamedExpression> columns) {
        Attribute column = known.get(value);
        if (column == null) {
            if (value instanceof Attribute same) {
                column = same;
            } else {
                Alias computed = new Alias(value, "key");
                columns.add(computed);
                column = computed.toAttribute();
            }
            known.put(value, column);
        }
        return column;
    }
}

package dev.sinter.optimizer.grouping;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.projection.Projections;
import dev.sinter.optimizer.projection.PruneColumns;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces DISTINCT calls by plain aggregates, without multiplying the input's rows.
 *
 * <pre>
 * Aggregate [k], [count(DISTINCT a)]   =>   Aggregate [k], [count(a)]
 *                                             Aggregate [k, a]
 *
 * Aggregate [k], [count(DISTINCT a) AS x, sum(b) AS y]
 *   =>   Aggregate [k], [any_value(x), any_value(y)]
 *          Union
 *            Project [k, x, NULL] over Aggregate [k], [count(a) AS x] over Aggregate [k, a]
 *            Project [k, NULL, y] over Aggregate [k], [sum(b) AS y]
 * </pre>
 */
public final class RewriteDistinctAggregates extends BottomUpRule<LogicalPlan> {
    /** Each branch has a column for every call, so more than these are combined in several levels. */
    private static final int MAX_BRANCHES = 32;

    public RewriteDistinctAggregates() {
        super(NodeKinds.DISTINCT_CALL);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof Aggregate)) {
            return plan;
        }
        Aggregate aggregate =
                (Aggregate) plan.transformExpressionsDown(RewriteDistinctAggregates::dropNeedlessDistinct);
        // The calls by what they deduplicate, which is their arguments and their FILTER, or nothing.
        Map<List<Expression>, List<NamedExpression>> families = new LinkedHashMap<>();
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            AggregateCall call = AggregateCall.of(aggregate, i);
            List<Expression> family = !call.distinct()
                    ? List.of()
                    : call.deterministic()
                            ? call.children()
                            : List.of(aggregate.aggregates().get(i));
            families.computeIfAbsent(family, unused -> new ArrayList<>())
                    .add(aggregate.aggregates().get(i));
        }
        if (families.size() > 1) {
            return combine(withRepeatableInput(aggregate), List.copyOf(families.values()));
        }
        return families.isEmpty() ? aggregate : stack(aggregate);
    }

    private static Expression dropNeedlessDistinct(Expression node) {
        return node instanceof AggregateCall call
                        && call.distinct()
                        && call.function().ignoresDuplicates()
                ? call.with(call.arguments(), false, call.filter())
                : node;
    }

    /** Rewrites an aggregate whose calls are of one family. Rows that fail the FILTER stay, so that their groups do. */
    private static LogicalPlan stack(Aggregate aggregate) {
        AggregateCall first = AggregateCall.of(aggregate, 0);
        if (!first.distinct()) {
            return aggregate;
        }
        List<NamedExpression> keys = new ArrayList<>(aggregate.keys());
        LogicalPlan input = aggregate.child();
        Expression passes = first.filter();
        Expression filter = Literal.TRUE;
        if (!passes.equals(Literal.TRUE)) {
            Alias flag = new Alias(CaseWhen.of(passes, Literal.TRUE, Literal.FALSE), "passes");
            input = Projections.append(input, flag);
            passes = flag.toAttribute();
            filter = addKey(keys, passes, aggregate);
        }
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : first.arguments()) {
            Expression guarded = passes.equals(Literal.TRUE)
                    ? argument
                    : CaseWhen.of(passes, argument, Literal.nullOf(argument.type()));
            // Functions read some arguments, such as a separator, as literals.
            arguments.add(
                    argument instanceof Literal && !arguments.isEmpty() ? argument : addKey(keys, guarded, aggregate));
        }
        List<NamedExpression> calls = new ArrayList<>();
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            calls.add(aggregate
                    .aggregates()
                    .get(i)
                    .toAttribute()
                    .defineAs(AggregateCall.of(aggregate, i).with(arguments, false, filter)));
        }
        LogicalPlan distinctRows = new Aggregate(keys, List.of(), setsWithKeys(aggregate, keys.size()), input);
        return withOutputOf(aggregate, new Aggregate(groupColumns(aggregate), calls, distinctRows));
    }

    private static Attribute addKey(List<NamedExpression> keys, Expression value, Aggregate aggregate) {
        NamedExpression key = value instanceof Attribute column && aggregate.groupingSets() == null
                ? column
                : new Alias(value, "distinct");
        if (!keys.contains(key)) {
            keys.add(key);
        }
        return key.toAttribute();
    }

    /** The aggregate's grouping sets, each with all keys that follow the aggregate's own. */
    private static Aggregate.@Nullable GroupingSets setsWithKeys(Aggregate aggregate, int keyCount) {
        Aggregate.GroupingSets original = aggregate.groupingSets();
        if (original == null) {
            return null;
        }
        List<List<Integer>> sets = new ArrayList<>();
        for (List<Integer> set : original.sets()) {
            List<Integer> extended = new ArrayList<>(set);
            for (int key = aggregate.keys().size(); key < keyCount; key++) {
                extended.add(key);
            }
            sets.add(extended);
        }
        return new Aggregate.GroupingSets(sets, original.index());
    }

    /** Each branch has a row for every group, so the one value that is not a filler is the call's result. */
    private static LogicalPlan combine(Aggregate aggregate, List<List<NamedExpression>> families) {
        List<Attribute> groups = groupColumns(aggregate);
        List<Attribute> columns = LogicalPlan.concat(groups, NamedExpression.attributesOf(aggregate.aggregates()));
        List<LogicalPlan> branches = new ArrayList<>();
        int step = (families.size() + MAX_BRANCHES - 1) / MAX_BRANCHES;
        for (int from = 0; from < families.size(); from += step) {
            List<List<NamedExpression>> part = families.subList(from, Math.min(families.size(), from + step));
            List<NamedExpression> calls = new ArrayList<>();
            part.forEach(calls::addAll);
            Aggregate own = new Aggregate(aggregate.keys(), calls, aggregate.groupingSets(), aggregate.child());
            LogicalPlan branch = part.size() == 1
                    ? stack(own)
                    : combine(new Aggregate(own.keys(), calls, own.groupingSets(), inputOf(own)), part);
            branches.add(Renaming.withNewIds(Projections.pad(branch, columns)));
        }
        Union union = Union.of(branches);
        List<NamedExpression> keys = new ArrayList<>();
        List<NamedExpression> results = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Attribute value = union.output().get(i);
            if (i < groups.size()) {
                keys.add(columns.get(i).defineAs(value));
            } else {
                results.add(columns.get(i).defineAs(Aggregates.anyValue(value)));
            }
        }
        return withOutputOf(aggregate, new Aggregate(keys, results, union));
    }

    /** The input with only the columns that the aggregate reads, which makes its copies small. */
    private static LogicalPlan inputOf(Aggregate aggregate) {
        List<Attribute> read = new ArrayList<>(aggregate.references());
        read.retainAll(aggregate.child().outputSet());
        return PruneColumns.atSources().apply(new Project(read, aggregate.child()));
    }

    /** The aggregate over an input that gives every copy of it the same rows and the same keys. */
    private static Aggregate withRepeatableInput(Aggregate aggregate) {
        LogicalPlan input = aggregate.child();
        List<NamedExpression> keys = new ArrayList<>();
        for (NamedExpression key : aggregate.keys()) {
            if (Safety.isRepeatable(key)) {
                keys.add(key);
            } else {
                Alias drawn = new Alias(key.unaliased(), key.name());
                input = Projections.append(input, drawn);
                keys.add(key.toAttribute().defineAs(drawn.toAttribute()));
            }
        }
        if (input.exists(RewriteDistinctAggregates::mayVary)) {
            input = new Shared(Attribute.newId(), input);
        }
        return new Aggregate(keys, aggregate.aggregates(), aggregate.groupingSets(), input);
    }

    /** Limits, windows and aggregates can depend on the order in which workers deliver rows. */
    private static boolean mayVary(LogicalPlan operator) {
        for (Expression expression : operator.expressions()) {
            if (!Safety.isRepeatable(expression)) {
                return true;
            }
        }
        return operator instanceof Limit || operator instanceof Window || operator instanceof Aggregate;
    }

    /** The output columns that identify a group. */
    private static List<Attribute> groupColumns(Aggregate aggregate) {
        List<Attribute> columns = NamedExpression.attributesOf(aggregate.keys());
        Aggregate.GroupingSets sets = aggregate.groupingSets();
        if (sets != null) {
            columns.add(sets.index());
        }
        return columns;
    }

    private static LogicalPlan withOutputOf(Aggregate original, LogicalPlan plan) {
        return plan.output().equals(original.output()) ? plan : new Project(original.output(), plan);
    }
}

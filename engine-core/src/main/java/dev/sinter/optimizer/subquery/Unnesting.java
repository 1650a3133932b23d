package dev.sinter.optimizer.subquery;

import dev.sinter.SinterException;
import dev.sinter.aggregate.AggregateCall;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Frame;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.PreviousRound;
import dev.sinter.plan.Project;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Pushes a dependent join down through a subquery, after Neumann and Kemper's "Unnesting Arbitrary Queries". It works
 * upwards from the leaves: whatever reads an outer column is put off for as long as operators allow, and only an operator
 * that needs the value, and has no equal inner column for it, joins the domain.
 */
final class Unnesting {
    private static final int LARGEST_DEFINITION = 64;

    private final Correlation correlation;

    /** What each correlated {@link Shared} plan has become, by its id. */
    private final Map<Long, LogicalPlan> sharedRows = new HashMap<>();

    Unnesting(Correlation correlation) {
        this.correlation = correlation;
    }

    Unnested unnest(LogicalPlan plan) {
        if (!correlation.reaches(plan)) {
            return Unnested.of(plan);
        }
        if (plan instanceof Filter filter) {
            return filter(unnest(filter.child()), filter.condition());
        }
        if (plan instanceof Project project) {
            return project(project);
        }
        if (plan instanceof Aggregate aggregate) {
            return aggregate.keys().isEmpty() && aggregate.groupingSets() == null ? total(aggregate) : group(aggregate);
        }
        if (plan instanceof Join join) {
            return new JoinUnnesting(correlation, this).unnest(join);
        }
        if (plan instanceof Sort sort) {
            Unnested rows = unnest(sort.child());
            return new Unnested(
                    rows.plan(), rows.predicates(), rows.definitions(), SortOrder.mapKeys(sort.order(), rows::resolve));
        }
        if (plan instanceof Limit limit) {
            return limit(limit);
        }
        if (plan instanceof Window window) {
            return window(window);
        }
        if (plan instanceof Generate generate) {
            return generate(generate);
        }
        if (plan instanceof Hinted hinted) {
            Unnested rows = unnest(hinted.child());
            return hinted.hint().isForJoin() ? rows.with(hinted.withChild(rows.plan()), rows.predicates()) : rows;
        }
        if (plan instanceof Union union) {
            return union(union);
        }
        if (plan instanceof Shared shared) {
            return shared(shared);
        }
        // Without a bound on its rows it may count on a LIMIT to stop it, which a limit for each outer row does not.
        if (plan instanceof Recursion recursion && recursion.limits().rows() != Long.MAX_VALUE) {
            return recursion(recursion);
        }
        throw SinterException.unsupported(
                        "an outer column below " + plan.getClass().getSimpleName())
                .at(plan.origin());
    }

    Unnested filter(Unnested rows, Expression condition) {
        List<Expression> local = new ArrayList<>();
        List<Expression> predicates = new ArrayList<>(rows.predicates());
        for (Expression conjunct : And.conjunctsOf(rows.resolve(condition))) {
            boolean waits = correlation.reaches(conjunct)
                    || (!predicates.isEmpty()
                            && Failures.possible(conjunct, rows.plan().facts()));
            (waits ? predicates : local).add(conjunct);
        }
        return rows.with(Filter.of(local, rows.plan()), predicates);
    }

    private Unnested project(Project project) {
        Unnested rows = unnest(project.child());
        Map<Attribute, Expression> definitions = new HashMap<>();
        List<NamedExpression> computed = new ArrayList<>();
        for (NamedExpression column : project.columns()) {
            Expression value = rows.resolve(column.unaliased());
            if (!value.deterministic() || value.collect(Expression.class).size() > LARGEST_DEFINITION) {
                computed.add(column);
            } else if (!value.equals(column.toAttribute())) {
                definitions.put(column.toAttribute(), value);
            }
        }
        if (computed.isEmpty()) {
            return new Unnested(rows.plan(), rows.predicates(), definitions, rows.order());
        }
        // A definition is evaluated wherever it is used, which would redraw a random value and repeat a long one.
        Correlation.Keyed keyed = correlation.keyed(rows, computed);
        LogicalPlan plan = Unnested.extend(keyed.rows().plan(), NamedExpression.mapColumns(computed, keyed::resolve));
        return new Unnested(plan, keyed.rows().predicates(), definitions, rows.order());
    }

    private Correlation.Keyed inputOf(Aggregate aggregate) {
        Unnested rows = unnest(aggregate.child());
        return correlation.keyed(rows, LogicalPlan.concat(aggregate.expressions(), SortOrder.keysOf(rows.order())));
    }

    /** An aggregate such as collect_list shows its input's order. Under the others a later rule removes the sort. */
    private static LogicalPlan inOrder(Correlation.Keyed keyed) {
        Unnested rows = keyed.rows();
        return rows.order().isEmpty()
                ? rows.plan()
                : new Sort(SortOrder.mapKeys(rows.order(), keyed::resolve), rows.plan());
    }

    private Unnested group(Aggregate aggregate) {
        Correlation.Keyed keyed = inputOf(aggregate);
        List<NamedExpression> keys = new ArrayList<>();
        Map<Attribute, Expression> definitions = new HashMap<>();
        for (NamedExpression key : aggregate.keys()) {
            Expression value = keyed.resolve(key);
            NamedExpression column =
                    value instanceof Alias || keyed.rows().plan().outputSet().contains(value)
                            ? (NamedExpression) value
                            : new Alias(value, key.name());
            if (key instanceof Attribute && aggregate.child().outputSet().contains(key) && !column.equals(key)) {
                definitions.put(key.toAttribute(), column.toAttribute());
            }
            if (!keys.contains(column)) {
                keys.add(column);
            }
        }
        List<NamedExpression> calls = NamedExpression.mapColumns(aggregate.aggregates(), keyed::resolve);
        Aggregate.GroupingSets sets = aggregate.groupingSets();
        Map<Attribute, Attribute> renamed = new HashMap<>();
        List<Integer> added = new ArrayList<>();
        for (Attribute key : keyed.keys()) {
            if (sets != null) {
                Alias alias = new Alias(key, key.name());
                renamed.put(key, alias.toAttribute());
                added.add(keys.size());
                keys.add(alias);
            } else if (!keys.contains(key)) {
                keys.add(key);
            }
        }
        if (sets != null) {
            // As in Spark, these alone give rows for an empty input. The total of a ROLLUP does not.
            if (aggregate.keys().isEmpty()) {
                throw SinterException.unsupported("an outer column below grouping sets that are all empty")
                        .at(aggregate.origin());
            }
            List<List<Integer>> widened = new ArrayList<>();
            for (List<Integer> set : sets.sets()) {
                widened.add(LogicalPlan.concat(set, added));
            }
            sets = new Aggregate.GroupingSets(widened, sets.index());
        }
        LogicalPlan plan = new Aggregate(keys, calls, sets, inOrder(keyed));
        return new Unnested(plan, Unnested.substitute(keyed.rows().predicates(), renamed), definitions);
    }

    /**
     * An aggregate without keys, for a left outer join: the plan has at most one row for an outer row, and the
     * definitions give the results over no rows where it has none.
     */
    Unnested totalOrNothing(Aggregate aggregate) {
        Correlation.Keyed keyed = inputOf(aggregate);
        List<NamedExpression> calls = new ArrayList<>();
        Map<Attribute, Expression> definitions = new HashMap<>();
        for (int i = 0; i < aggregate.aggregates().size(); i++) {
            NamedExpression column = aggregate.aggregates().get(i);
            AggregateCall call = AggregateCall.of(aggregate, i);
            Alias result = new Alias(keyed.resolve(call), column.name());
            Literal empty = call.function().emptyResult(call.type());
            calls.add(result);
            definitions.put(
                    column.toAttribute(),
                    empty.isNull() ? result.toAttribute() : new Coalesce(List.of(result.toAttribute(), empty)));
        }
        LogicalPlan plan = new Aggregate(keyed.keys(), calls, inOrder(keyed));
        return new Unnested(plan, keyed.rows().predicates(), definitions);
    }

    private Unnested total(Aggregate aggregate) {
        Unnested groups = totalOrNothing(aggregate);
        List<Attribute> read = correlation.readBy(groups.predicates());
        if (read.isEmpty()) {
            return groups;
        }
        LogicalPlan domain = correlation.domain(read);
        Map<Attribute, Attribute> values = Unnested.pair(read, domain.output());
        Expression condition = And.of(Unnested.substitute(groups.predicates(), values));
        return groups.with(
                new Join(JoinType.LEFT_OUTER, domain, groups.plan(), condition), correlation.joinBack(values));
    }

    private Unnested window(Window window) {
        Correlation.Keyed keyed = correlation.keyed(unnest(window.child()), window.expressions());
        Window resolved = (Window) window.mapExpressions(keyed::resolve);
        List<Expression> partition = LogicalPlan.concat(keyed.keys(), resolved.partitionKeys());
        LogicalPlan plan = new Window(
                resolved.calls(), partition, resolved.order(), keyed.rows().plan());
        return new Unnested(plan, keyed.rows().predicates(), keyed.rows().definitions());
    }

    private Unnested generate(Generate generate) {
        Unnested rows = unnest(generate.child());
        Correlation.Keyed keyed =
                correlation.keyed(rows, LogicalPlan.concat(generate.expressions(), SortOrder.keysOf(rows.order())));
        LogicalPlan plan = generate.mapExpressions(keyed::resolve)
                .withChildren(List.of(keyed.rows().plan()));
        return keyed.rows().with(plan, keyed.rows().predicates());
    }

    private Unnested limit(Limit limit) {
        Unnested rows = unnest(limit.child());
        if (rows.order().isEmpty() && rows.predicates().isEmpty()) {
            return rows.with(limit.withChild(rows.plan()), List.of());
        }
        Correlation.Keyed keyed = correlation.keyed(rows, SortOrder.keysOf(rows.order()));
        Expression rowNumber = new WindowFunction(WindowFunction.Kind.ROW_NUMBER, List.of());
        Alias number = new Alias(new WindowCall(rowNumber, Frame.WHOLE_PARTITION), "row_number");
        List<SortOrder> order = SortOrder.mapKeys(rows.order(), keyed::resolve);
        LogicalPlan numbered = new Window(
                List.of(number), List.copyOf(keyed.keys()), order, keyed.rows().plan());
        List<Expression> bounds = new ArrayList<>();
        if (limit.offset() > 0) {
            bounds.add(new Comparison(Comparison.Operator.GREATER, number.toAttribute(), clamped(limit.offset())));
        }
        if (limit.count() != Limit.ALL) {
            bounds.add(new Comparison(Comparison.Operator.LESS_OR_EQUAL, number.toAttribute(), clamped(limit.end())));
        }
        return keyed.rows().with(Filter.of(bounds, numbered), keyed.rows().predicates());
    }

    private static Literal clamped(long rows) {
        return Literal.of((int) Math.min(rows, Integer.MAX_VALUE));
    }

    private Unnested union(Union union) {
        List<Attribute> read = correlation.readBy(union);
        List<LogicalPlan> branches = new ArrayList<>();
        for (LogicalPlan child : union.children()) {
            branches.add(withValues(child, read));
        }
        List<Attribute> values = TreeNode.map(read, Attribute::withNewId);
        LogicalPlan plan = new Union(branches, LogicalPlan.concat(union.output(), values));
        return new Unnested(plan, correlation.joinBack(Unnested.pair(read, values)), Map.of());
    }

    /** One recursion serves all outer rows. Each row carries the outer values that it is for from round to round. */
    private Unnested recursion(Recursion recursion) {
        List<Attribute> read = correlation.readBy(recursion);
        List<Attribute> first = LogicalPlan.concat(recursion.left().output(), read);
        LogicalPlan anchor = projected(correlation.confined(unnest(recursion.left()), first), first);
        LogicalPlan step = recursion.right().transformUp(node -> {
            if (!(node instanceof PreviousRound round) || !PreviousRound.isReadBy(round, recursion.id())) {
                return node;
            }
            List<Attribute> carried = correlation.carriersOf(read);
            LogicalPlan wider = round.withOutput(LogicalPlan.concat(round.output(), carried));
            return new Project(round.output(), Filter.of(correlation.joinBack(Unnested.pair(read, carried)), wider));
        });
        List<Attribute> values = correlation.carriersOf(read);
        List<Attribute> output = LogicalPlan.concat(recursion.output(), values);
        LogicalPlan plan = new Recursion(recursion.id(), recursion.limits(), output, anchor, withValues(step, read));
        return new Unnested(plan.at(recursion.origin()), correlation.joinBack(Unnested.pair(read, values)), Map.of());
    }

    /** The rows for all outer rows are computed once, so that each reader still sees the same ones. */
    private Unnested shared(Shared shared) {
        List<Attribute> read = correlation.readBy(shared);
        read.sort(Comparator.comparingLong(Attribute::id));
        LogicalPlan rows = sharedRows.get(shared.id());
        if (rows == null) {
            rows = new Shared(Attribute.newId(), withValues(shared.child(), read));
            sharedRows.put(shared.id(), rows);
        }
        LogicalPlan copy = Renaming.withNewIds(rows);
        List<Attribute> values =
                copy.output().subList(shared.output().size(), copy.output().size());
        return new Unnested(
                copy,
                correlation.joinBack(Unnested.pair(read, values)),
                new HashMap<>(Unnested.pair(shared.output(), copy.output())));
    }

    /** A plan's rows for all outer rows, each followed by the values of the outer columns that it is for. */
    private LogicalPlan withValues(LogicalPlan plan, List<Attribute> read) {
        List<Attribute> columns = LogicalPlan.concat(plan.output(), read);
        return projected(correlation.bound(unnest(plan), columns), columns);
    }

    private static LogicalPlan projected(Correlation.Keyed keyed, List<Attribute> columns) {
        List<NamedExpression> projection = new ArrayList<>();
        for (Attribute column : columns) {
            projection.add(new Alias(keyed.resolve(column), column.name()));
        }
        return new Project(projection, keyed.rows().plan());
    }
}

package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedHints;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Sort;
import dev.sinter.rule.NodeKinds;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Resolves one SELECT with its ORDER BY, and stacks their operators in the order in which SQL evaluates the clauses:
 * Aggregate, HAVING, Window, QUALIFY, Project, DISTINCT, Sort.
 */
final class SelectResolver {
    private final Select.Clauses clauses;
    private final Relation input;
    private final Scope scope;
    private final SelectList list;
    private final @Nullable Aggregation aggregation;
    private final @Nullable TimeWindowResolver timeWindows;

    private SelectResolver(
            List<Expression> items,
            Select.Clauses clauses,
            Relation input,
            AnalysisContext environment,
            @Nullable TimeWindowResolver timeWindows,
            @Nullable Consumer<SelectList> check) {
        this.clauses = clauses;
        this.input = input;
        this.timeWindows = timeWindows;
        this.scope = Scope.of(environment, input.columns()).withWindows(clauses.windows());
        this.list = new SelectList(items, input, scope);
        if (check != null) {
            check.accept(list);
        }
        GroupBy groupBy =
                clauses.groupBy() == null && aggregates(list, clauses) ? GroupBy.of(List.of()) : clauses.groupBy();
        this.aggregation = groupBy == null ? null : GroupByResolver.resolve(groupBy, list, input, scope);
    }

    /** A SELECT over a resolved input. {@code check} sees the items before anything is grouped. */
    static SelectResolver of(
            List<Expression> items,
            Select.Clauses clauses,
            Relation input,
            AnalysisContext environment,
            @Nullable Consumer<SelectList> check) {
        if (!hasTimeWindow(items)
                && (clauses.groupBy() == null
                        || !hasTimeWindow(clauses.groupBy().keys()))
                && (clauses.qualify() == null || !clauses.qualify().has(NodeKinds.TIME_WINDOW))) {
            return new SelectResolver(items, clauses, input, environment, null, check);
        }
        TimeWindowResolver windows = new TimeWindowResolver(input, environment);
        Select replaced = windows.replaceIn(items, clauses);
        return new SelectResolver(replaced.items(), replaced.clauses(), windows.rows(), environment, windows, check);
    }

    private static boolean hasTimeWindow(List<Expression> written) {
        for (int i = 0; i < written.size(); i++) {
            if (written.get(i).has(NodeKinds.TIME_WINDOW)) {
                return true;
            }
        }
        return false;
    }

    static Relation resolve(Select select, List<SortOrder> order, AnalysisContext environment) {
        if (select.child(0) instanceof UnresolvedHints hints) {
            Relation input = HintResolver.input(hints, environment);
            Relation result = of(select.items(), select.clauses(), input, environment, null)
                    .build(order, input.columns().metadata());
            LogicalPlan unsorted =
                    order.isEmpty() ? result.plan() : result.plan().child(0);
            LogicalPlan hinted = HintResolver.onResult(hints, unsorted, result.visible(), environment);
            return result.over(order.isEmpty() ? hinted : result.plan().withChildren(List.of(hinted)));
        }
        Relation input = PlanResolver.resolve(select.child(0), environment);
        return of(select.items(), select.clauses(), input, environment, null)
                .build(order, input.columns().metadata());
    }

    static Relation resolve(UnresolvedSort sort, AnalysisContext environment) {
        if (sort.child(0) instanceof Select select) {
            return resolve(select, sort.order(), environment);
        }
        Relation input = PlanResolver.resolve(sort.child(0), environment);
        return of(List.of(new Star()), Select.Clauses.NONE, input, environment, null)
                .build(sort.order(), input.columns().hidden());
    }

    private static boolean aggregates(SelectList list, Select.Clauses clauses) {
        for (NamedExpression item : list.items()) {
            if (Placement.findAggregate(item) != null) {
                return true;
            }
        }
        for (Generation generation : list.generations()) {
            if (Placement.findAggregate(generation.generator()) != null) {
                return true;
            }
        }
        return clauses.having() != null;
    }

    /** The result passes on the input's {@code hidden} columns, unless it merges rows. */
    Relation build(List<SortOrder> sortedBy, List<Attribute> hidden) {
        List<SortOrder> writtenOrder =
                timeWindows == null ? sortedBy : SortOrder.mapKeys(sortedBy, timeWindows::reuseIn);
        List<NamedExpression> items = TreeNode.map(list.items(), this::item);
        Expression having = clauses.having() == null ? null : having(clauses.having());
        Expression qualify = clauses.qualify() == null ? null : qualify(clauses.qualify());
        List<SortOrder> order = OrderByResolver.reuseItems(
                SortOrder.mapKeys(
                        OrderByResolver.resolve(writtenOrder, list, scope),
                        key -> onGroups(Keys.orderable(key, "ORDER BY"), "ORDER BY")),
                items);

        List<Generation> generations = new ArrayList<>();
        for (Generation generation : list.generations()) {
            generations.add(generation.mapCollection(collection -> onGroups(collection, "select list")));
        }
        if (aggregation != null && generations.size() > 1) {
            throw new SinterException("42K0E", "A select list that aggregates may have only one generator")
                    .named("UNSUPPORTED_GENERATOR.MULTI_GENERATOR");
        }

        LogicalPlan groups = aggregation == null ? input.plan() : aggregation.toPlan();
        if (aggregation != null && aggregation.hasSession()) {
            groups = SessionWindows.merge((Aggregate) groups, scope.environment());
        }
        ProjectionStack projections = new ProjectionStack(groups, items, generations);
        // As in Spark, windows see the generated rows, unless the query aggregates: then they see the groups.
        if (aggregation == null) {
            projections.generate();
        }
        if (having != null) {
            projections.having(having);
        }
        if (qualify != null) {
            projections.qualify(qualify);
        }
        projections.generateAfterWindows();
        List<Attribute> output = NamedExpression.attributesOf(items);
        if (clauses.distinct()) {
            Relation rows = Relation.of(projections.finish(items), output);
            Relation distinct = rows.distinct(scope.environment());
            if (!distinct.visible().equals(output)) {
                output = distinct.visible();
                order = SortOrder.mapKeys(
                        order,
                        key -> key.transformUp(node -> {
                            int position = node instanceof Attribute column
                                    ? rows.visible().indexOf(column)
                                    : -1;
                            return position < 0 ? node : distinct.visible().get(position);
                        }));
            }
            OrderByResolver.requireSelected(order, distinct.plan(), groups);
            items = List.copyOf(output);
            projections = new ProjectionStack(distinct.plan(), items, List.of());
        }
        if (hidden.isEmpty() || aggregation != null || clauses.distinct()) {
            return Relation.of(sort(projections, items, order), output);
        }
        return new Relation(sort(projections, LogicalPlan.concat(items, hidden), order), new Columns(output, hidden));
    }

    /** Keys that are not selected become further columns, which the relation does not show. */
    private static LogicalPlan sort(ProjectionStack projections, List<NamedExpression> items, List<SortOrder> order) {
        List<NamedExpression> columns = new ArrayList<>(items);
        List<Attribute> selected = NamedExpression.attributesOf(items);
        List<SortOrder> byColumns = SortOrder.mapKeys(order, key -> {
            if (selected.contains(key)) {
                return key;
            }
            Alias column = new Alias(key, "sort_key");
            columns.add(column);
            return column.toAttribute();
        });
        LogicalPlan plan = projections.finish(columns);
        return order.isEmpty() ? plan : new Sort(byColumns, plan);
    }

    private NamedExpression item(NamedExpression item) {
        if (aggregation != null) {
            return aggregation.restateItem(item);
        }
        Placement.requireNoAggregate(item, "a select list");
        return item;
    }

    private Expression having(Expression written) {
        Aggregation groups = Objects.requireNonNull(aggregation);
        Expression condition = HavingResolver.resolve(written, groups, list, scope);
        Placement.requireNoWindow(condition, "HAVING");
        // Unlike WHERE, Spark's HAVING casts its condition.
        boolean castable = Casts.exists(condition.type(), AtomicType.BOOLEAN, scope.dialect());
        return groups.restate(Conditions.of(
                castable ? Casts.to(condition, AtomicType.BOOLEAN, scope.dialect()) : condition, "HAVING", "42K09"));
    }

    private Expression qualify(Expression written) {
        Expression condition = aggregation != null
                ? HavingResolver.resolve(written, aggregation, list, scope)
                : ExpressionResolver.resolve(written, scope.withLayers(input.columns(), list.columns()));
        boolean windowed = Placement.hasWindow(condition);
        for (NamedExpression item : list.items()) {
            windowed |= Placement.hasWindow(item);
        }
        if (!windowed) {
            throw new SinterException(
                            "42903", "QUALIFY needs a window function, in its condition or in the select list")
                    .at(written.origin());
        }
        return onGroups(Conditions.of(condition, "QUALIFY", "42K09"), "QUALIFY");
    }

    private Expression onGroups(Expression expression, String clause) {
        if (aggregation != null) {
            return aggregation.restate(expression);
        }
        Placement.requireNoAggregate(expression, "the " + clause + " of a query that does not aggregate");
        return expression;
    }
}

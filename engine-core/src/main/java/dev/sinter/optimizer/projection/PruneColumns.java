package dev.sinter.optimizer.projection;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.rule.Rule;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes the columns that nothing above reads, and the projections that only pass columns on.
 *
 * <pre>
 * Project [a + 1]                 Project [a + 1]
 *   Sort a                          Sort a
 *     Filter b > 0          =>        Project [a]
 *       Scan [a, b, c]                  Filter b > 0
 *                                         Scan [a, b]
 * </pre>
 */
public final class PruneColumns implements Rule<LogicalPlan> {
    private static final AggregateCall COUNT_ROWS = new AggregateCall(Aggregates.COUNT, List.of(), AtomicType.LONG);

    private final boolean narrows;

    private PruneColumns(boolean narrows) {
        this.narrows = narrows;
    }

    /** Prunes the operators that introduce columns, and leaves no projection in the way of other rules. */
    public static PruneColumns atSources() {
        return new PruneColumns(false);
    }

    /** Also drops spent columns before each join, sort and window, which would otherwise copy them. */
    public static PruneColumns everywhere() {
        return new PruneColumns(true);
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return exactly(plan, plan.output());
    }

    /** The plan with just these columns, in this order and under these names. */
    private LogicalPlan exactly(LogicalPlan plan, List<Attribute> columns) {
        return select(columns, prune(plan, new HashSet<>(columns)), plan);
    }

    private static LogicalPlan select(List<Attribute> columns, LogicalPlan pruned, LogicalPlan original) {
        if (isOutputOf(columns, pruned)) {
            return pruned;
        }
        boolean unchanged = original instanceof Project project
                && TreeNode.identical(project.child(), pruned)
                && project.columns().equals(columns);
        return unchanged ? original : new Project(columns, pruned);
    }

    private static boolean isOutputOf(List<Attribute> columns, LogicalPlan plan) {
        boolean same = columns.equals(plan.output());
        for (int i = 0; same && i < columns.size(); i++) {
            same = columns.get(i).name().equals(plan.output().get(i).name());
        }
        return same;
    }

    /** A plan with the same rows that has at least the needed ones of this plan's columns. */
    private LogicalPlan prune(LogicalPlan plan, Set<Attribute> needed) {
        if (plan instanceof LeafNode) {
            return pruneLeaf(plan, needed);
        }
        if (plan instanceof Project project) {
            return pruneProject(project, needed);
        }
        if (plan instanceof Aggregate aggregate) {
            return pruneAggregate(aggregate, needed);
        }
        if (plan instanceof Union union) {
            return pruneUnion(union, needed);
        }
        if (plan instanceof Window window) {
            return pruneWindow(window, needed);
        }
        if (plan instanceof Join join && join.exists() != null && !needed.contains(join.exists())) {
            return prune(join.left(), needed);
        }
        if (plan instanceof Join
                || plan instanceof Sort
                || plan instanceof Filter
                || plan instanceof Limit
                || plan instanceof Generate
                || plan instanceof Hinted) {
            return pruneInputs(plan, needed);
        }
        return plan.mapChildren(this::apply);
    }

    private LogicalPlan pruneInputs(LogicalPlan plan, Set<Attribute> passedOn) {
        Set<Attribute> needed = plan.references();
        needed.addAll(passedOn);
        boolean copiesRows = plan instanceof Join || plan instanceof Sort || plan instanceof Window;
        List<LogicalPlan> inputs = new ArrayList<>(2);
        for (LogicalPlan child : plan.children()) {
            LogicalPlan input = prune(child, needed);
            inputs.add(narrows && copiesRows ? select(keep(input.output(), needed), input, child) : input);
        }
        return plan.withChildren(inputs);
    }

    private LogicalPlan pruneProject(Project project, Set<Attribute> needed) {
        List<NamedExpression> columns =
                project.role() == Project.Role.MAP ? project.columns() : keep(project.columns(), needed);
        for (NamedExpression column : columns) {
            if (column instanceof Alias) {
                boolean all = columns.size() == project.columns().size();
                return pruneInputs(all ? project : new Project(columns, project.child(), project.role()), Set.of());
            }
        }
        return prune(project.child(), new HashSet<>(NamedExpression.attributesOf(columns)));
    }

    private LogicalPlan pruneAggregate(Aggregate aggregate, Set<Attribute> needed) {
        List<NamedExpression> calls = keep(aggregate.aggregates(), needed);
        if (calls.isEmpty() && aggregate.keys().isEmpty() && aggregate.groupingSets() == null) {
            if (!(aggregate.child() instanceof Filter filter) || !Safety.canFail(filter.condition(), filter.child())) {
                return LocalRelation.oneRow();
            }
            // As in Spark, WHERE raises its errors even if nothing is asked about the rows that pass.
            boolean counts = aggregate.aggregates().size() == 1
                    && AggregateCall.of(aggregate, 0).equals(COUNT_ROWS);
            List<Alias> count = List.of(new Alias(COUNT_ROWS, "count"));
            return pruneInputs(counts ? aggregate : new Aggregate(List.of(), count, filter), Set.of());
        }
        return pruneInputs(
                calls.size() == aggregate.aggregates().size()
                        ? aggregate
                        : new Aggregate(aggregate.keys(), calls, aggregate.groupingSets(), aggregate.child()),
                Set.of());
    }

    private LogicalPlan pruneWindow(Window window, Set<Attribute> needed) {
        List<NamedExpression> calls = keep(window.calls(), needed);
        if (calls.isEmpty()) {
            return prune(window.child(), needed);
        }
        return pruneInputs(
                calls.size() == window.calls().size()
                        ? window
                        : new Window(calls, window.partitionKeys(), window.order(), window.child()),
                needed);
    }

    private LogicalPlan pruneUnion(Union union, Set<Attribute> needed) {
        List<Integer> positions = positions(union.output(), needed);
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : union.children()) {
            inputs.add(exactly(input, pick(input.output(), positions)));
        }
        return positions.size() == union.output().size()
                ? union.withChildren(inputs)
                : new Union(inputs, pick(union.output(), positions));
    }

    private static LogicalPlan pruneLeaf(LogicalPlan leaf, Set<Attribute> needed) {
        List<Integer> positions = positions(leaf.output(), needed);
        if (positions.size() == leaf.output().size()) {
            return leaf;
        }
        List<Attribute> columns = pick(leaf.output(), positions);
        if (leaf instanceof Scan scan) {
            return new Scan(scan.name(), scan.source(), pick(scan.ordinals(), positions), columns).at(scan.origin());
        }
        if (leaf instanceof LocalRelation local) {
            List<ColumnVector> vectors = pick(List.of(local.rows().columns), positions);
            return new LocalRelation(
                    columns, new ColumnarBatch(vectors.toArray(new ColumnVector[0]), local.rows().size));
        }
        return leaf;
    }

    private static <E extends NamedExpression> List<E> keep(List<E> columns, Set<Attribute> needed) {
        List<E> kept = new ArrayList<>();
        for (int i = 0, count = columns.size(); i < count; i++) {
            if (needed.contains(columns.get(i).toAttribute())) {
                kept.add(columns.get(i));
            }
        }
        return kept;
    }

    private static List<Integer> positions(List<? extends NamedExpression> columns, Set<Attribute> needed) {
        List<Integer> positions = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (needed.contains(columns.get(i).toAttribute())) {
                positions.add(i);
            }
        }
        return positions;
    }

    private static <E> List<E> pick(List<E> list, List<Integer> positions) {
        List<E> picked = new ArrayList<>(positions.size());
        for (int position : positions) {
            picked.add(list.get(position));
        }
        return picked;
    }
}

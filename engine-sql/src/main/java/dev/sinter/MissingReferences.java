package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.WithHidden;
import dev.sinter.catalog.Catalog;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.Sort;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.ObjectType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Lets a filter or a sort read what an earlier {@code select} or {@code groupBy} left out, also across {@code distinct}, as Spark does. */
final class MissingReferences {
    private MissingReferences() {}

    static DataFrame filter(DataFrame frame, Column condition) {
        return resolve(
                frame, List.of(condition.operand()), (bound, input) -> new UnresolvedFilter(bound.get(0), input));
    }

    static DataFrame sort(DataFrame frame, List<SortOrder> order) {
        return resolve(frame, order.stream().map(SortOrder::key).toList(), (bound, input) -> {
            Iterator<Expression> keys = bound.iterator();
            return new UnresolvedSort(SortOrder.mapKeys(order, written -> keys.next()), input);
        });
    }

    static boolean isMissingColumn(SinterException failure) {
        return failure.sqlState().equals("42703");
    }

    /** An operator that keeps its input's columns. */
    private interface Step {
        LogicalPlan over(List<Expression> bound, LogicalPlan input);
    }

    /** Looks among the frame's own columns, then among the dropped ones too, and then also at its groups. */
    private static DataFrame resolve(DataFrame frame, List<Expression> written, Step step) {
        Catalog catalog = frame.session.state().catalog();
        long reads = catalog.variableReads();
        try {
            DataFrame result = frame.derive(step.over(bind(frame, written, frame.plan), frame.plan));
            // A dropped column, too, hides a variable of its name.
            if (catalog.variableReads() == reads) {
                return result;
            }
        } catch (SinterException e) {
            if (!isMissingColumn(e)) {
                throw e;
            }
        }
        LogicalPlan wider = restore(frame.plan, frame);
        try {
            return over(wider, frame, written, step);
        } catch (SinterException e) {
            Aggregate aggregate = isMissingColumn(e) ? aggregateUnder(frame.plan) : null;
            if (aggregate == null) {
                throw e;
            }
            GroupReferences groups = new GroupReferences(frame, wider, aggregate);
            List<Expression> restated = written.stream().map(groups::restate).toList();
            LogicalPlan shown = groups.toPlan();
            LogicalPlan plan = frame.plan.transformUp(node -> TreeNode.identical(node, aggregate) ? shown : node);
            return over(restore(plan, frame), frame, restated, step);
        }
    }

    private static DataFrame over(LogicalPlan wider, DataFrame frame, List<Expression> written, Step step) {
        // A column that another has replaced cannot come back under its name, but its DataFrame can still point at it.
        List<Attribute> meant = new ArrayList<>();
        for (Expression each : written) {
            each.collect(BoundColumn.class).forEach(column -> meant.addAll(frame.lineage.successors(column)));
        }
        LogicalPlan input = HiddenColumns.show(wider, meant, false);
        List<Expression> bound = bind(frame, written, input instanceof WithHidden ? input.child(0) : input);
        return frame.derive(new Select(frame.plan.output(), frame.analyze(step.over(bound, input))));
    }

    private static List<Expression> bind(DataFrame frame, List<Expression> written, LogicalPlan input) {
        return TreeNode.map(
                written, each -> frame.lineage.bind(each, input.resolved() ? input.output() : List.of(), frame));
    }

    private static @Nullable Aggregate aggregateUnder(LogicalPlan plan) {
        LogicalPlan node = plan;
        while (passesColumns(node)) {
            node = node.child(0);
        }
        return node instanceof Aggregate aggregate ? aggregate : null;
    }

    /** A typed filter passes its input's columns on, next to an object that only its lambda may see. */
    static boolean passesColumns(LogicalPlan node) {
        return node instanceof Project project
                ? project.role() == Project.Role.PLAIN || project.role() == Project.Role.DESERIALIZE
                : node instanceof Filter || node instanceof Sort || node instanceof Limit;
    }

    /** The plan with more columns after its own: those that its projections drop, unless a name hides them. */
    private static LogicalPlan restore(LogicalPlan plan, DataFrame frame) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> restore(plan, frame));
        }
        if (plan instanceof Aggregate aggregate && frame.lineage.deduplicatesBy(plan)) {
            return restoreDistinct(aggregate, frame);
        }
        if (!passesColumns(plan)) {
            return plan;
        }
        if (!(plan instanceof Project project)) {
            return plan.mapChildren(child -> restore(child, frame));
        }
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Attribute column : plan.output()) {
            if (!(column.type() instanceof ObjectType)) {
                names.add(column.name());
            }
        }
        LogicalPlan input = restore(project.child(0), frame);
        List<NamedExpression> columns = new ArrayList<>(project.columns());
        for (Attribute column : input.output()) {
            if (!names.contains(column.name())
                    && !plan.outputSet().contains(column)
                    && !(column.type() instanceof ObjectType)) {
                columns.add(column);
            }
        }
        return new Project(columns, input, project.role());
    }

    /** Of the rows that agree, one is kept, and the dropped columns are that row's. */
    private static LogicalPlan restoreDistinct(Aggregate distinct, DataFrame frame) {
        LogicalPlan wider = restore(distinct.child(0), frame);
        int kept = distinct.child(0).output().size();
        List<Attribute> dropped = wider.output().subList(kept, wider.output().size());
        if (dropped.isEmpty()) {
            return distinct;
        }
        // The ids pass to the results, so that a column of an earlier DataFrame still finds them.
        LogicalPlan input = Renaming.withNewIds(wider, dropped::contains);
        List<NamedExpression> aggregates = new ArrayList<>(distinct.aggregates());
        for (int i = 0; i < dropped.size(); i++) {
            Expression first =
                    new UnresolvedFunction("first", List.of(input.output().get(kept + i)));
            Aggregate resolved =
                    Objects.requireNonNull(aggregateUnder(frame.analyze(new Select(List.of(first), input))));
            aggregates.add(dropped.get(i).defineAs(resolved.aggregates().get(0).unaliased()));
        }
        return new Aggregate(distinct.keys(), aggregates, input);
    }
}

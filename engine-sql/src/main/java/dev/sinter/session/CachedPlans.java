package dev.sinter.session;

import dev.sinter.command.CachedRows;
import dev.sinter.command.Environment;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.optimizer.cost.PlanEquivalence;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.tree.TreeNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The Datasets that a session was asked to cache. Any part of a later query that computes the same as one of them reads
 * its stored columns instead, however that query was written or whenever it was built.
 */
public final class CachedPlans {
    /** {@code loading} is the plan that fills {@code rows}, which must not be answered from them. */
    private record Entry(LogicalPlan plan, LogicalPlan loading, CachedRows rows) {}

    private final List<Entry> entries = new CopyOnWriteArrayList<>();
    private final Environment session;

    CachedPlans(Environment session) {
        this.session = session;
    }

    /** Notes an analyzed plan, whose first reader then stores its rows. */
    public synchronized void add(LogicalPlan plan) {
        if (!holds(plan)) {
            LogicalPlan loading = new Project(plan.output(), plan);
            entries.add(new Entry(plan, loading, new CachedRows(loading, session)));
        }
    }

    public synchronized void remove(LogicalPlan plan) {
        for (Entry entry : entries) {
            if (PlanEquivalence.holdsForOneDraw(entry.plan(), plan)) {
                entries.removeIf(other -> other.rows().equals(entry.rows()));
                entry.rows().discard(() -> null);
            }
        }
    }

    public boolean holds(LogicalPlan plan) {
        return find(plan) != null;
    }

    synchronized void clear() {
        for (Entry entry : entries) {
            entry.rows().discard(() -> null);
        }
        entries.clear();
    }

    /** The plan with its largest cached parts replaced. */
    LogicalPlan substitute(LogicalPlan analyzed) {
        if (entries.isEmpty()) {
            return analyzed;
        }
        for (Entry entry : entries) {
            if (TreeNode.identical(entry.loading(), analyzed)) {
                return analyzed.mapChildren(this::replaceBelow);
            }
        }
        return replace(analyzed);
    }

    private LogicalPlan replace(LogicalPlan plan) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> replace(plan));
        }
        Entry entry = find(plan);
        if (entry == null
                || (plan instanceof TableRelation relation && relation.table().stored() != null)) {
            return replaceBelow(plan);
        }
        // A plan may give one attribute twice, and a table may not.
        Set<Attribute> seen = new HashSet<>();
        List<Attribute> columns = TreeNode.map(plan.output(), column -> seen.add(column) ? column : column.withNewId());
        LogicalPlan stored = new TableRelation("InMemoryRelation", entry.rows(), columns);
        return seen.size() == columns.size() ? stored : new Project(plan.output(), stored);
    }

    private LogicalPlan replaceBelow(LogicalPlan plan) {
        return plan.mapChildren(this::replace)
                .transformExpressionsUp(node -> node instanceof SubqueryExpression subquery
                        ? subquery.withPlan(replace(subquery.plan()))
                        : node);
    }

    private @Nullable Entry find(LogicalPlan plan) {
        for (Entry entry : entries) {
            if (TreeNode.identical(entry.plan(), plan) || PlanEquivalence.holdsForOneDraw(entry.plan(), plan)) {
                return entry;
            }
        }
        return null;
    }
}

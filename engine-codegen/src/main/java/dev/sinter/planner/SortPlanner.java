package dev.sinter.planner;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.physical.LimitExec;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.aggregate.HashAggregateExec;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.scan.LocalScanExec;
import dev.sinter.physical.sort.SortExec;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Sort;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.tree.TreeNode;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.List;
import java.util.Set;

/** Plans sorts and limits, and a limit on a sort as a top-N. */
final class SortPlanner {
    /** Past this many rows a top-N would sort them again and again, and a whole sort is no slower. */
    private static final long MAX_TOP_ROWS = 100_000;

    private final Planner planner;

    SortPlanner(Planner planner) {
        this.planner = planner;
    }

    Planned sort(Sort sort, Set<Attribute> required) {
        Planned input = planner.planInput(sort.child(), sort, required);
        Projection columns = input.projection(sort.output(), required);
        List<SortOrder> order =
                keys(sort.order(), input, columns, planner.estimator().rows(sort));
        PhysicalPlan rows = columns.build();
        return rows.isOrderedBy(order) && rows.outputPartitioning().satisfies(new Partitioning.Ranges(order))
                ? new Planned(rows, input.columns())
                : input.over(new SortExec(order, SortExec.Extent.GLOBAL, rows));
    }

    Planned limit(Limit limit, Set<Attribute> required) {
        if (limit.count() == 0) {
            return Planned.plain(new LocalScanExec(LocalRelation.empty(limit.output())));
        }
        if (limit.child() instanceof Sort sort && limit.end() <= MAX_TOP_ROWS) {
            Planned top = top(sort, limit.end(), required);
            return limit.offset() == 0 ? top : top.over(LimitExec.global(limit.offset(), limit.end(), top.plan()));
        }
        Planned input = planner.plan(limit.child(), required);
        PhysicalPlan plan = input.plan();
        if (limit.end() != Limit.ALL
                && limit.offset() == 0
                && !plan.outputPartitioning().satisfies(Partitioning.Plain.SINGLE)) {
            plan = LimitExec.local(limit.end(), plan);
        }
        return input.over(LimitExec.global(limit.offset(), limit.end(), plan));
    }

    private Planned top(Sort sort, long count, Set<Attribute> required) {
        Planned input = planner.planInput(sort.child(), sort, required);
        Projection columns = input.projection(sort.output(), required);
        // Most rows of a top-N are never compared beyond their first key.
        List<SortOrder> order =
                keys(sort.order(), input, columns, planner.estimator().rows(sort) / 16);
        PhysicalPlan plan = columns.build();
        if (!plan.outputPartitioning().satisfies(Partitioning.Plain.SINGLE)) {
            Attribute first = (Attribute) order.get(0).key();
            RuntimeFilter threshold = planner.newRuntimeFilter(false);
            boolean numeric = first.type().layout().isInteger() || first.type().isFloating();
            PhysicalPlan filtered = numeric && isScanned(plan) ? plan.withRuntimeFilter(first, threshold) : plan;
            plan = new SortExec(
                    order,
                    SortExec.Extent.WORKER,
                    count,
                    TreeNode.identical(filtered, plan) ? null : threshold,
                    filtered);
        }
        return input.over(new SortExec(order, SortExec.Extent.GLOBAL, count, null, plan));
    }

    /** Brings sorted rows with equal keys together. One worker deals them out, so each group keeps its order. */
    static PhysicalPlan groupedInOrder(LogicalPlan logical, PhysicalPlan rows, List<Attribute> keys) {
        if (!Sort.shows(logical) || rows.outputPartitioning() == Partitioning.Plain.SINGLE) {
            return rows;
        }
        PhysicalPlan inTurn = new ExchangeExec(Partitioning.Plain.SINGLE, rows);
        return keys.isEmpty() ? inTurn : new ExchangeExec(Partitioning.clusteredBy(keys), inTurn);
    }

    /** Whether rows come straight from a scan. A threshold moves while that runs, so it must pass no aggregate. */
    private static boolean isScanned(PhysicalPlan plan) {
        return !plan.exists(node -> node instanceof HashAggregateExec);
    }

    /** Adds the keys to a projection, and returns the order by those columns. */
    private List<SortOrder> keys(List<SortOrder> order, Planned input, Projection columns, double rows) {
        return SortOrder.mapKeys(order, logical -> columns.add(key(logical, input, rows), "key"));
    }

    /** A value that sorts as a key does: an integer, where that pays for so many rows. */
    Expression key(Expression logical, Planned input, double rows) {
        Expression key = planner.lower(logical, input);
        Dictionary dictionary = CodedStrings.dictionaryOf(key);
        if (dictionary != null && rows >= dictionary.size() / 4.0) {
            return CodedStrings.ranked(key.child(0), dictionary);
        }
        return ProvenRanges.fitsLong(key, input.plan().facts()) ? ProvenRanges.stored(key) : key;
    }
}

package dev.sinter.optimizer.cost;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Join;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Sort;
import dev.sinter.rule.NodeKinds;
import dev.sinter.rule.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Marks a subplan that occurs several times, subqueries included, to be computed once. Its rows then have to be kept,
 * so it must be one that makes few rows out of many.
 *
 * <pre>
 * Filter total = (SELECT max(total) FROM Aggregate)   =>   Filter total = (SELECT max(total) FROM Shared 1, Aggregate)
 * +- Aggregate                                             +- Shared 1, Aggregate
 * </pre>
 */
public final class ReuseSubplans implements Rule<LogicalPlan> {
    private static final double AGGREGATE_REDUCTION = 2;
    private static final double JOIN_REDUCTION = 10;

    /** A subplan, with a hash of its operators and tables that equivalent subplans have in common. */
    private static final class Occurrence {
        final LogicalPlan plan;
        final List<Occurrence> parts = new ArrayList<>();
        int shape;
        int size = 1;
        double scanned;
        boolean aggregates;
        boolean joins;
        /** Whether it is in a repeat of a shared plan, and so adds no run to those of the first. */
        boolean repeat;

        boolean matched;

        Occurrence(LogicalPlan plan) {
            this.plan = plan;
        }

        void markRepeat() {
            repeat = true;
            for (Occurrence part : parts) {
                part.markRepeat();
            }
        }
    }

    @Override
    public int needs() {
        return NodeKinds.AGGREGATE | NodeKinds.JOIN;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (!mayRepeat(plan, new HashSet<>())) {
            return plan;
        }
        Estimator estimator = new Estimator();
        List<Occurrence> costly = new ArrayList<>();
        survey(plan, costly, estimator);
        if (costly.size() < 2) {
            return plan;
        }
        costly.sort((first, second) -> Integer.compare(second.size, first.size));
        IdentityHashMap<LogicalPlan, Long> ids = new IdentityHashMap<>();
        for (int i = 0; i < costly.size(); i++) {
            Occurrence first = costly.get(i);
            List<Occurrence> copies = first.matched ? List.of() : copiesOf(first, costly.subList(i + 1, costly.size()));
            double reduction = first.aggregates ? AGGREGATE_REDUCTION : JOIN_REDUCTION;
            int runs = first.repeat ? 0 : 1;
            for (Occurrence copy : copies) {
                copy.matched = true;
                runs += copy.repeat ? 0 : 1;
            }
            if (runs > 1 && estimator.rows(first.plan) * reduction <= first.scanned) {
                long id = Attribute.newId();
                boolean seen = false;
                for (Occurrence copy : LogicalPlan.concat(List.of(first), copies)) {
                    ids.put(copy.plan, id);
                    if (seen) {
                        copy.markRepeat();
                    }
                    seen |= !copy.repeat;
                }
            }
        }
        return ids.isEmpty() ? plan : share(plan, ids);
    }

    /** Whether two leaves may read the same rows, without which no subplan occurs twice. */
    private static boolean mayRepeat(LogicalPlan plan, Set<Object> seen) {
        if (plan instanceof LeafNode) {
            return !seen.add(plan instanceof Scan scan ? scan.source() : plan.getClass());
        }
        for (LogicalPlan child : plan.children()) {
            if (mayRepeat(child, seen)) {
                return true;
            }
        }
        for (SubqueryExpression subquery : plan.subqueries()) {
            if (mayRepeat(subquery.plan(), seen)) {
                return true;
            }
        }
        return false;
    }

    private static List<Occurrence> copiesOf(Occurrence first, List<Occurrence> others) {
        List<Occurrence> copies = new ArrayList<>();
        for (Occurrence other : others) {
            if (!other.matched && other.shape == first.shape && PlanEquivalence.holds(first.plan, other.plan)) {
                copies.add(other);
            }
        }
        return copies;
    }

    private static Occurrence survey(LogicalPlan plan, List<Occurrence> costly, Estimator estimator) {
        Occurrence occurrence = new Occurrence(plan);
        occurrence.shape = plan instanceof Scan scan
                ? scan.source().hashCode() * 31 + scan.ordinals().hashCode()
                : plan.getClass().hashCode();
        if (plan instanceof LeafNode) {
            occurrence.scanned = estimator.rows(plan);
        }
        if (plan instanceof LeafNode || plan instanceof Shared) {
            return occurrence;
        }
        for (Expression expression : plan.expressions()) {
            occurrence.shape = occurrence.shape * 31 + hashOfConstants(expression);
        }
        occurrence.aggregates = plan instanceof Aggregate;
        occurrence.joins = plan instanceof Join;
        for (LogicalPlan child : plan.children()) {
            Occurrence part = survey(child, costly, estimator);
            occurrence.parts.add(part);
            occurrence.scanned += part.scanned;
            occurrence.aggregates |= part.aggregates;
            occurrence.joins |= part.joins;
        }
        for (SubqueryExpression subquery : plan.subqueries()) {
            occurrence.parts.add(survey(subquery.plan(), costly, estimator));
        }
        for (Occurrence part : occurrence.parts) {
            occurrence.shape = occurrence.shape * 31 + part.shape;
            occurrence.size += part.size;
        }
        // The rows of a shared plan are read in no particular order, and to their end, which a recursion may lack.
        if ((occurrence.aggregates || occurrence.joins) && !isOrdered(plan)) {
            costly.add(occurrence);
        }
        return occurrence;
    }

    /** Generated queries repeat one subplan with other constants, and comparing each pair of those would take long. */
    private static int hashOfConstants(Expression expression) {
        int hash = expression instanceof Literal ? expression.hashCode() : 0;
        for (Expression child : expression.children()) {
            hash = hash * 31 + hashOfConstants(child);
        }
        return hash;
    }

    private static boolean isOrdered(LogicalPlan plan) {
        boolean keepsOrder =
                plan instanceof Project || plan instanceof Filter || plan instanceof Limit || plan instanceof Generate;
        return plan instanceof Sort || plan instanceof Recursion || (keepsOrder && isOrdered(plan.child(0)));
    }

    private static LogicalPlan share(LogicalPlan plan, IdentityHashMap<LogicalPlan, Long> ids) {
        if (plan instanceof Shared) {
            return plan;
        }
        LogicalPlan result = plan.mapChildren(child -> share(child, ids))
                .transformExpressionsUp(
                        NodeKinds.SUBQUERY,
                        node -> node instanceof SubqueryExpression subquery
                                ? subquery.withPlan(share(subquery.plan(), ids))
                                : node);
        Long id = ids.get(plan);
        return id == null ? result : new Shared(id, result);
    }
}

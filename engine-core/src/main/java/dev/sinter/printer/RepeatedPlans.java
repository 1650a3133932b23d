package dev.sinter.printer;

import dev.sinter.expression.Expression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.optimizer.cost.PlanEquivalence;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the subplans that a statement reads more than once, so that each can be printed once. */
final class RepeatedPlans {
    /** A smaller plan is no longer than its name and definition. */
    private static final int FEWEST_OPERATORS = 3;

    private static final int FEWEST_ROWS = 8;

    /** How many earlier plans of the same measures one is compared with, which keeps a wide union from taking long. */
    private static final int MOST_COMPARED = 32;

    /** The first of some plans that compute the same. */
    private static final class Kind {
        private final LogicalPlan first;
        private boolean repeats;

        Kind(LogicalPlan first) {
            this.first = first;
        }
    }

    private final Map<List<Object>, List<Kind>> byMeasures = new HashMap<>();
    private final IdentityHashMap<LogicalPlan, Kind> kinds = new IdentityHashMap<>();

    RepeatedPlans(LogicalPlan statement) {
        visit(statement);
    }

    /** Something equal for all the plans that can share one definition, or null if this one shares none. */
    @Nullable
    Object identityOf(LogicalPlan plan) {
        if (plan instanceof Shared shared) {
            return shared.id();
        }
        Kind kind = kinds.get(plan);
        return kind != null && kind.repeats ? kind : null;
    }

    private void visit(LogicalPlan plan) {
        if (isCandidate(plan) && isRepetition(plan)) {
            return;
        }
        for (LogicalPlan child : plan.children()) {
            visit(child);
        }
        for (SubqueryExpression subquery : plan.subqueries()) {
            visit(subquery.plan());
        }
    }

    /** Two copies of a random plan draw apart, and a hint for a join must stay next to it. */
    private static boolean isCandidate(LogicalPlan plan) {
        boolean large = plan.operators() >= FEWEST_OPERATORS
                || (plan instanceof LocalRelation && plan.maxRows() >= FEWEST_ROWS);
        return large && plan.deterministic() && plan.outerReferences().isEmpty() && Hinted.forJoin(plan) == null;
    }

    private boolean isRepetition(LogicalPlan plan) {
        List<Object> measures =
                List.of(plan.getClass(), plan.operators(), plan.size(), Expression.typesOf(plan.output()));
        List<Kind> alike = byMeasures.computeIfAbsent(measures, key -> new ArrayList<>());
        for (Kind kind : alike.subList(Math.max(0, alike.size() - MOST_COMPARED), alike.size())) {
            if (PlanEquivalence.holdsForOneDraw(kind.first, plan)) {
                kind.repeats = true;
                kinds.put(plan, kind);
                return true;
            }
        }
        Kind kind = new Kind(plan);
        alike.add(kind);
        kinds.put(plan, kind);
        return false;
    }
}

package dev.sinter.optimizer.predicate;

import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.random.RandomCall;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves a filter's seeded draws into a projection, which no later filter or join can pass. With fewer rows to draw for, a
 * part of a sample would hold rows that the whole sample does not.
 */
final class SeededFilters {
    private SeededFilters() {}

    /** A correlated filter must stay whole to become a join. */
    static boolean draws(Filter filter) {
        return !filter.condition().deterministic()
                && filter.condition()
                        .exists(node -> node instanceof Call call
                                && call.function() instanceof RandomCall draw
                                && draw.ordered())
                && filter.outerReferences().isEmpty();
    }

    /** The filter's other conjuncts go first, as they may be a join's, unless a draw may be their guard. */
    static LogicalPlan isolate(Filter filter) {
        List<Expression> before = new ArrayList<>();
        List<Expression> drawing = new ArrayList<>();
        for (Expression conjunct : And.conjunctsOf(filter.condition())) {
            boolean first =
                    conjunct.deterministic() && (drawing.isEmpty() || !Safety.canFail(conjunct, filter.child()));
            (first ? before : drawing).add(conjunct);
        }
        Alias kept = new Alias(And.of(drawing), "drawn");
        List<NamedExpression> columns = new ArrayList<>(filter.output());
        columns.add(kept);
        LogicalPlan drawn = new Project(columns, Filter.of(before, filter.child()));
        return new Project(filter.output(), Filter.of(List.of(kept.toAttribute()), drawn));
    }
}

package dev.sinter.optimizer.predicate;

import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Window;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The conjuncts that are true of every row of a plan. They may speak of columns that the plan has dropped, which still
 * link those that it has.
 */
final class KnownPredicates {
    private final IdentityHashMap<LogicalPlan, List<Expression>> known = new IdentityHashMap<>();

    List<Expression> of(LogicalPlan plan) {
        List<Expression> conjuncts = known.get(plan);
        if (conjuncts == null) {
            conjuncts = derive(plan);
            known.put(plan, conjuncts);
        }
        return conjuncts;
    }

    private List<Expression> derive(LogicalPlan plan) {
        if (plan instanceof Filter filter) {
            return LogicalPlan.concat(of(filter.child()), And.conjunctsOf(filter.condition()));
        }
        if (plan instanceof Project project) {
            return withRenamings(project.child(), project.columns());
        }
        if (plan instanceof Aggregate aggregate) {
            return aggregate.groupingSets() == null && !aggregate.keys().isEmpty()
                    ? withRenamings(aggregate.child(), aggregate.keys())
                    : List.of();
        }
        if (plan instanceof Join join) {
            List<Expression> conjuncts = new ArrayList<>();
            if (!join.type().keepsUnmatchedRight()) {
                conjuncts.addAll(of(join.left()));
            }
            if (!join.type().keepsUnmatchedLeft()) {
                conjuncts.addAll(of(join.right()));
            }
            if (join.type() == JoinType.INNER || join.type() == JoinType.LEFT_SEMI) {
                conjuncts.addAll(And.conjunctsOf(join.condition()));
            }
            return conjuncts;
        }
        boolean keepsRows =
                plan instanceof Sort || plan instanceof Limit || plan instanceof Window || plan instanceof Shared;
        return keepsRows ? of(plan.child(0)) : List.of();
    }

    private List<Expression> withRenamings(LogicalPlan input, List<NamedExpression> columns) {
        List<Expression> conjuncts = new ArrayList<>(of(input));
        for (NamedExpression column : columns) {
            if (column instanceof Alias && column.unaliased() instanceof Attribute source) {
                conjuncts.add(Comparison.nullSafeEqual(column.toAttribute(), source));
            }
        }
        return conjuncts;
    }
}

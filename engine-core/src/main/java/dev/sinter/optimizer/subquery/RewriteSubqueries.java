package dev.sinter.optimizer.subquery;

import dev.sinter.SinterException;
import dev.sinter.expression.And;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LateralJoin;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.UnaryNode;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Turns EXISTS, IN and correlated scalar subqueries into joins, innermost first. An uncorrelated scalar subquery stays.
 * What reads no outer column is computed once, whether or not an outer row asks for it.
 *
 * <pre>
 * Filter a > 0 AND exists(Filter b = a, S)        Join LEFT_SEMI, b = a
 * +- T                                       =>   :- Filter a > 0, T
 *                                                 +- S
 * </pre>
 */
public final class RewriteSubqueries extends BottomUpRule<LogicalPlan> {
    public RewriteSubqueries() {
        super(NodeKinds.SUBQUERY | NodeKinds.LATERAL_JOIN | NodeKinds.RECURSION);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof LateralJoin lateral) {
            return LateralJoins.rewrite(lateral);
        }
        if (node instanceof Recursion recursion) {
            return RoundSubqueries.rewrite(recursion);
        }
        if (node.subqueries().isEmpty()) {
            return node;
        }
        node = node.transformExpressionsUp(
                NodeKinds.SUBQUERY,
                expression -> expression instanceof SubqueryExpression subquery
                        ? subquery.withPlan(apply(subquery.plan()))
                        : expression);
        if (!needsJoin(node)) {
            return node;
        }
        LogicalPlan rewritten;
        if (node instanceof Filter filter) {
            rewritten = filter(And.conjunctsOf(filter.condition()), filter.child());
        } else if (node instanceof Join join) {
            rewritten = join.type() == JoinType.INNER ? innerJoin(join) : otherJoin(join);
        } else if (node instanceof UnaryNode unary) {
            SubqueryJoins joins = new SubqueryJoins(unary.child());
            rewritten = node.mapExpressions(joins::value).withChildren(List.of(joins.plan()));
        } else {
            throw SinterException.unsupported("a subquery in " + node.getClass().getSimpleName())
                    .at(node.origin());
        }
        return rewritten.output().equals(node.output()) ? rewritten : new Project(node.output(), rewritten);
    }

    private static boolean needsJoin(LogicalPlan node) {
        for (Expression expression : node.expressions()) {
            if (expression.exists(SubqueryJoins::needsJoin)) {
                return true;
            }
        }
        return false;
    }

    private static LogicalPlan filter(List<Expression> conjuncts, LogicalPlan child) {
        List<Expression> early = removeEarly(conjuncts, child.facts());
        return applyInTurn(conjuncts, Filter.of(early, child));
    }

    private static LogicalPlan innerJoin(Join join) {
        List<Expression> conjuncts = And.conjunctsOf(join.condition());
        List<Expression> early =
                removeEarly(conjuncts, join.left().facts().and(join.right().facts()));
        return applyInTurn(conjuncts, join.with(join.left(), join.right(), And.of(early)));
    }

    /** Takes out the conjuncts that go below the new joins: those that hold no subquery and need none as a guard. */
    private static List<Expression> removeEarly(List<Expression> conjuncts, Facts facts) {
        List<Expression> early = new ArrayList<>();
        List<Expression> late = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            boolean waits = conjunct.exists(SubqueryJoins::needsJoin)
                    || (!late.isEmpty() && Failures.possible(conjunct, facts));
            (waits ? late : early).add(conjunct);
        }
        conjuncts.clear();
        conjuncts.addAll(late);
        return early;
    }

    private static LogicalPlan applyInTurn(List<Expression> conjuncts, LogicalPlan child) {
        SubqueryJoins joins = new SubqueryJoins(child);
        for (Expression conjunct : conjuncts) {
            joins.keepWhere(conjunct);
        }
        return joins.plan();
    }

    /** Computes each subquery for every row of the side whose columns it reads. */
    private static LogicalPlan otherJoin(Join join) {
        SubqueryJoins left = new SubqueryJoins(join.left());
        SubqueryJoins right = new SubqueryJoins(join.right());
        Expression condition = join.condition().transformDown(node -> {
            if (!SubqueryJoins.needsJoin(node)) {
                return node;
            }
            if (Collections.disjoint(node.references(), join.right().outputSet())) {
                return left.value(node);
            }
            if (Collections.disjoint(node.references(), join.left().outputSet())) {
                return right.value(node);
            }
            throw SinterException.unsupported("a subquery that reads both sides of an outer, semi or anti join")
                    .at(node.origin());
        });
        return join.with(left.plan(), right.plan(), condition);
    }
}

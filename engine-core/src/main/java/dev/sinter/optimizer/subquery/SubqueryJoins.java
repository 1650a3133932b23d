package dev.sinter.optimizer.subquery;

import dev.sinter.aggregate.Aggregates;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Sort;
import dev.sinter.plan.UnaryNode;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins the subqueries of one operator to its input, and gives the expressions that replace them. */
final class SubqueryJoins {
    private static final Literal UNKNOWN = Literal.nullOf(AtomicType.BOOLEAN);

    private final OuterRows outer;

    SubqueryJoins(LogicalPlan input) {
        outer = new OuterRows(input);
    }

    static boolean needsJoin(Expression node) {
        return node instanceof SubqueryExpression subquery
                && (!(subquery instanceof ScalarSubquery) || subquery.isCorrelated());
    }

    /** The input with all that has been joined to it. */
    LogicalPlan plan() {
        return outer.plan();
    }

    /** Keeps the rows for which a conjunct is true. */
    void keepWhere(Expression conjunct) {
        boolean negated = false;
        Expression test = conjunct;
        while (test instanceof Not) {
            negated = !negated;
            test = test.child(0);
        }
        JoinType type = negated ? JoinType.LEFT_ANTI : JoinType.LEFT_SEMI;
        if (test instanceof Exists exists && exists.isCorrelated() && !isTotal(exists.plan())) {
            Unnested rows = unnest(rowsOf(exists.plan()), List.of());
            join(type, rows.plan(), rows.predicates(), null);
        } else if (test instanceof InSubquery in && !isTotal(in.plan())) {
            List<Expression> values = values(in, List.of());
            Unnested rows = unnest(in.plan(), List.of());
            join(type, rows.plan(), matching(values, in, rows, negated), null);
        } else {
            Expression condition = rewrite(conjunct, List.of(), true);
            outer.grow(new Filter(condition, outer.plan()));
        }
    }

    /** The same value over {@link #plan()}. */
    Expression value(Expression expression) {
        return rewrite(expression, List.of(), false);
    }

    /**
     * Replaces the subqueries in an expression.
     *
     * @param guard conjuncts that are true on the rows for which the expression is evaluated
     * @param nullIsFalse whether the consumer only asks if the result is true
     */
    private Expression rewrite(Expression node, List<Expression> guard, boolean nullIsFalse) {
        if (!node.exists(SubqueryJoins::needsJoin)) {
            return node;
        }
        if (node instanceof SubqueryExpression subquery) {
            return replace(subquery, guard, nullIsFalse).at(node.origin());
        }
        List<Expression> children = new ArrayList<>();
        List<Expression> reached = guard;
        for (int i = 0; i < node.children().size(); i++) {
            boolean isCondition = node instanceof CaseWhen
                    && i % 2 == 0
                    && i + 1 < node.children().size();
            boolean isBranch = node instanceof CaseWhen && i % 2 == 1;
            boolean orFalse =
                    node instanceof Coalesce && i == 0 && node.children().equals(List.of(node.child(0), Literal.FALSE));
            boolean onlyTruth = isCondition || orFalse || (nullIsFalse && (node instanceof And || node instanceof Or));
            Expression child =
                    rewrite(node.child(i), isBranch ? and(reached, children.get(i - 1)) : reached, onlyTruth);
            children.add(child);
            if (isBranch) {
                reached = and(reached, isNotTrue(children.get(i - 1)));
            } else if (node instanceof Or) {
                reached = and(reached, isNotTrue(child));
            } else if (node instanceof And) {
                reached = and(reached, nullIsFalse ? child : new Not(Comparison.nullSafeEqual(child, Literal.FALSE)));
            } else if (node instanceof Coalesce) {
                reached = and(reached, new IsNull(child));
            }
        }
        return node.withChildren(children);
    }

    /** As a CASE, since an AND that is a condition stops at a NULL and so guards more than one that is a value. */
    private static Expression isNotTrue(Expression condition) {
        return CaseWhen.of(condition, Literal.FALSE, Literal.TRUE);
    }

    private static List<Expression> and(List<Expression> guard, Expression test) {
        return test.deterministic() && !Binder.readsOuterVariable(test)
                ? LogicalPlan.concat(guard, List.of(test))
                : guard;
    }

    private Expression replace(SubqueryExpression subquery, List<Expression> guard, boolean nullIsFalse) {
        LogicalPlan plan = subquery.plan();
        List<Expression> values = values(subquery, guard);
        List<Expression> needed = Failures.possible(plan) ? guard : List.of();
        if (isTotal(plan)) {
            return total(subquery, values, needed);
        }
        if (subquery instanceof InSubquery in) {
            return in(in, values, needed, nullIsFalse);
        }
        if (subquery instanceof ScalarSubquery) {
            return scalar(plan, guard);
        }
        if (!subquery.isCorrelated()) {
            LogicalPlan first = new Limit(1, 0, rowsOf(plan));
            return new IsNotNull(new ScalarSubquery(new Project(List.of(new Alias(Literal.TRUE, "found")), first)));
        }
        Unnested rows = unnest(rowsOf(plan), needed);
        return exists(rows, LogicalPlan.concat(needed, rows.predicates()));
    }

    /** The left side of an IN, in a form that can be evaluated for every row, and more than once. */
    private List<Expression> values(SubqueryExpression subquery, List<Expression> guard) {
        List<Expression> values = new ArrayList<>();
        for (Expression child : subquery.children()) {
            Expression value = rewrite(child, guard, false);
            if (!guard.isEmpty() && Failures.possible(value, outer.plan().facts())) {
                value = CaseWhen.of(And.of(guard), value, Literal.nullOf(value.type()));
            }
            if (!value.deterministic()) {
                Alias column = new Alias(value, "value");
                outer.grow(Unnested.extend(outer.plan(), List.of(column)));
                value = column.toAttribute();
            }
            values.add(value);
        }
        return values;
    }

    /** Strips what makes no difference to whether there is a row. */
    private static LogicalPlan rowsOf(LogicalPlan plan) {
        boolean idle = plan instanceof Project
                || plan instanceof Sort
                || (plan instanceof Limit limit && limit.count() > 0 && limit.offset() == 0);
        return idle ? rowsOf(plan.child(0)) : plan;
    }

    /** Whether a plan is a correlated aggregate without keys, under operators that can be written as expressions. */
    private static boolean isTotal(LogicalPlan plan) {
        if (plan instanceof Aggregate aggregate) {
            return aggregate.keys().isEmpty()
                    && aggregate.groupingSets() == null
                    && !aggregate.outerReferences().isEmpty();
        }
        for (Expression expression : plan.expressions()) {
            if (!expression.deterministic()) {
                return false;
            }
        }
        boolean transparent = plan instanceof Project
                || plan instanceof Filter
                || plan instanceof Sort
                || (plan instanceof Limit limit && limit.count() > 0 && limit.offset() == 0);
        return transparent && isTotal(plan.child(0));
    }

    /** Such a subquery has its one row even for an outer row that matches nothing, unless HAVING drops it. */
    private Expression total(SubqueryExpression subquery, List<Expression> values, List<Expression> guard) {
        List<Expression> columns = List.copyOf(subquery.plan().output());
        List<Expression> having = List.of();
        LogicalPlan node = subquery.plan();
        for (; !(node instanceof Aggregate); node = node.child(0)) {
            if (node instanceof Project project) {
                columns = Unnested.substitute(columns, project.definitions());
                having = Unnested.substitute(having, project.definitions());
            } else if (node instanceof Filter filter) {
                having = LogicalPlan.concat(List.of(filter.condition()), having);
            }
        }
        Unnested rows = new Unnesting(new Correlation(outer, node, guard)).totalOrNothing((Aggregate) node);
        join(JoinType.LEFT_OUTER, rows.plan(), LogicalPlan.concat(guard, rows.predicates()), null);
        columns = rows.resolve(columns);
        Expression result;
        Expression otherwise = Literal.FALSE;
        if (subquery instanceof ScalarSubquery) {
            result = columns.get(0);
            otherwise = Literal.nullOf(result.type());
        } else {
            List<Expression> equalities = new ArrayList<>();
            for (int i = 0; i < values.size(); i++) {
                equalities.add(Comparison.equal(values.get(i), columns.get(i)));
            }
            result = And.of(equalities);
        }
        return having.isEmpty() ? result : CaseWhen.of(And.of(rows.resolve(having)), result, otherwise);
    }

    private Expression scalar(LogicalPlan plan, List<Expression> guard) {
        Correlation correlation = new Correlation(outer, plan, guard);
        Unnested rows = new Unnesting(correlation).unnest(plan);
        Set<Attribute> keys = new HashSet<>();
        for (Expression predicate : rows.predicates()) {
            Correlation.Key key = correlation.keyOf(predicate);
            if (key != null && key.inner() instanceof Attribute column) {
                keys.add(column);
            }
        }
        boolean single = plan.maxRows() <= 1 || isUnique(rows.plan(), keys);
        Attribute column = plan.output().get(0);
        Unnested padded = new Unnested(rows.plan(), rows.predicates(), Map.of(column, rows.resolve(column))).padded();
        List<Expression> condition =
                LogicalPlan.concat(single && !Failures.possible(plan) ? List.of() : guard, rows.predicates());
        JoinType type = single ? JoinType.LEFT_OUTER : JoinType.LEFT_SINGLE;
        outer.grow(new Join(type, outer.plan(), padded.plan(), And.of(condition)).at(plan.origin()));
        return padded.resolve(column);
    }

    /** Whether it is proven that no two rows agree on the columns. */
    private static boolean isUnique(LogicalPlan plan, Set<Attribute> columns) {
        if (plan instanceof Aggregate aggregate) {
            return aggregate.groupingSets() == null
                    && columns.containsAll(NamedExpression.attributesOf(aggregate.keys()));
        }
        if (plan instanceof Scan scan) {
            for (int i = 0; i < scan.output().size(); i++) {
                ColumnStatistics statistics = scan.statistics(i);
                if (statistics != null
                        && statistics.unique()
                        && columns.contains(scan.output().get(i))) {
                    return true;
                }
            }
        }
        boolean keepsRows = (plan instanceof UnaryNode && !(plan instanceof Generate))
                || (plan instanceof Join join && !join.type().outputsRight());
        return plan.maxRows() <= 1 || (keepsRows && isUnique(plan.child(0), columns));
    }

    /** True if a row is equal; otherwise NULL if one might be, were its NULLs or the value's known. */
    private Expression in(InSubquery in, List<Expression> values, List<Expression> guard, boolean nullIsFalse) {
        Unnested rows = unnest(in.plan(), guard);
        List<Expression> equal = matching(values, in, rows, false);
        if (nullIsFalse || equal.equals(matching(values, in, rows, true))) {
            return exists(rows, LogicalPlan.concat(guard, equal));
        }
        rows = rows.with(OuterRows.repeatable(rows.plan()), rows.predicates());
        Expression found = exists(rows, LogicalPlan.concat(guard, equal));
        Unnested again = rows.renamed();
        Expression possible;
        if (values.size() == 1 && !in.isCorrelated()) {
            Expression isNull = new IsNull(again.resolve(in.plan().output().get(0)));
            Alias anyNull = new Alias(Aggregates.max(isNull), "has_null");
            Expression hasNull = new ScalarSubquery(new Aggregate(List.of(), List.of(anyNull), again.plan()));
            // The maximum is NULL if there are no rows, and then even a NULL value is not among them.
            Alias once = new Alias(hasNull, "has_null");
            outer.grow(Unnested.extend(outer.plan(), List.of(once)));
            possible = CaseWhen.of(new IsNull(values.get(0)), new IsNotNull(once.toAttribute()), once.toAttribute());
        } else {
            possible = exists(again, LogicalPlan.concat(guard, matching(values, in, again, true)));
        }
        return new CaseWhen(List.of(found, Literal.TRUE, possible, UNKNOWN, Literal.FALSE));
    }

    /** The join conjuncts of an IN. With {@code orUnknown} they also pass a row that NULLs keep from differing. */
    private List<Expression> matching(List<Expression> values, InSubquery in, Unnested rows, boolean orUnknown) {
        List<Expression> conjuncts = new ArrayList<>(rows.predicates());
        for (int i = 0; i < values.size(); i++) {
            Expression equal = Comparison.equal(
                    values.get(i), rows.resolve(in.plan().output().get(i)));
            boolean unknown =
                    orUnknown && outer.plan().facts().and(rows.plan().facts()).nullable(equal);
            conjuncts.add(unknown ? new Or(List.of(equal, new IsNull(equal))) : equal);
        }
        return conjuncts;
    }

    private Unnested unnest(LogicalPlan plan, List<Expression> guard) {
        return new Unnesting(new Correlation(outer, plan, guard)).unnest(plan);
    }

    private Attribute exists(Unnested rows, List<Expression> conjuncts) {
        Attribute exists = new Attribute("exists", AtomicType.BOOLEAN);
        join(JoinType.EXISTENCE, rows.plan(), conjuncts, exists);
        return exists;
    }

    private void join(JoinType type, LogicalPlan right, List<Expression> conjuncts, @Nullable Attribute exists) {
        outer.grow(new Join(type, outer.plan(), right, And.of(conjuncts), exists));
    }
}

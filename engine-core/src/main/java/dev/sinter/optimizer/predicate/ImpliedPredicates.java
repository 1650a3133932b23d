package dev.sinter.optimizer.predicate;

import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.table.ColumnStatistics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Conjuncts that follow from others, and that can filter rows sooner.
 *
 * <pre>
 * a = b                                 gives  a IS NOT NULL
 * a = b AND a &lt; 5                       gives  b &lt; 5
 * (a = 1 AND b = 2) OR (a = 3 AND b = 4)  gives  a = 1 OR a = 3
 * </pre>
 */
final class ImpliedPredicates {
    private ImpliedPredicates() {}

    /** The columns that are not NULL where all conjuncts are true. */
    static Set<Attribute> nullRejected(List<Expression> conjuncts) {
        Set<Attribute> present = new LinkedHashSet<>();
        for (Expression conjunct : conjuncts) {
            Facts.addNullRejected(conjunct, present);
        }
        return present;
    }

    /** IS NOT NULL for each nullable column of a plan that the conjuncts demand, and that those applied do not. */
    static List<Expression> notNull(List<Expression> conjuncts, LogicalPlan plan, List<Expression> applied) {
        Set<Attribute> demanded = nullRejected(conjuncts);
        demanded.removeAll(nullRejected(applied));
        List<Expression> tests = new ArrayList<>();
        for (Attribute column : demanded) {
            if (plan.outputSet().contains(column)
                    && plan.facts().nullable(column)
                    && !seemsFullKey(plan, column, false)) {
                tests.add(new IsNotNull(column));
            }
        }
        return tests;
    }

    /**
     * Whether a column is the key of an aggregate over a source that expects no NULLs in it. A test would drop nothing,
     * and would keep the aggregate from being shared with a copy of itself elsewhere in the query.
     */
    private static boolean seemsFullKey(LogicalPlan plan, Attribute column, boolean grouped) {
        int position = plan.output().indexOf(column);
        if (plan instanceof Scan scan) {
            ColumnStatistics estimate = grouped && position >= 0
                    ? scan.source().estimate(scan.ordinals().get(position))
                    : null;
            return estimate != null && estimate.nullCount() == 0;
        }
        Expression origin = plan instanceof Filter ? column : null;
        if (plan instanceof Project project && position >= 0) {
            origin = project.columns().get(position);
        } else if (plan instanceof Aggregate aggregate
                && aggregate.groupingSets() == null
                && position >= 0
                && position < aggregate.keys().size()) {
            origin = aggregate.keys().get(position);
        }
        return (origin instanceof Alias ? origin.child(0) : origin) instanceof Attribute below
                && seemsFullKey(plan.child(0), below, grouped || plan instanceof Aggregate);
    }

    /** What a condition demands of one plan's columns alone; the literal true if nothing. */
    static Expression partOn(LogicalPlan plan, Expression condition) {
        if (condition instanceof And || condition instanceof Or) {
            List<Expression> parts = new ArrayList<>();
            for (Expression operand : condition.children()) {
                parts.add(partOn(plan, operand));
            }
            return condition instanceof And
                    ? And.of(parts)
                    : parts.contains(Literal.TRUE) ? Literal.TRUE : Or.of(parts);
        }
        boolean usable = plan.outputSet().containsAll(condition.references())
                && Safety.isRepeatable(condition)
                && !Safety.canFail(condition, plan);
        return usable ? condition : Literal.TRUE;
    }

    /** Each test of a column against literals, for every other column that is equal to it, unless it is there already. */
    static List<Expression> throughEqualities(List<Expression> conjuncts) {
        Map<Expression, List<Expression>> classes = new HashMap<>();
        for (Expression conjunct : conjuncts) {
            if (isEquality(conjunct)) {
                unite(classes, conjunct.child(0), conjunct.child(1));
            }
        }
        List<Expression> implied = new ArrayList<>();
        Set<Expression> seen = null;
        for (Expression conjunct : conjuncts) {
            Attribute column = conjunct instanceof IsNotNull ? null : testedColumn(conjunct);
            if (column == null) {
                continue;
            }
            for (Expression equal : classes.getOrDefault(column, List.of())) {
                seen = seen == null ? new HashSet<>(conjuncts) : seen;
                Expression test = conjunct.substitute(Map.of(column, equal));
                if (seen.add(test)) {
                    implied.add(test);
                }
            }
        }
        return implied;
    }

    /** The one column that a condition tests directly against literals, with the same answer for equal values. */
    static @Nullable Attribute testedColumn(Expression test) {
        if (test instanceof And || test instanceof Or || test instanceof Not) {
            Attribute column = testedColumn(test.child(0));
            for (int i = 1; column != null && i < test.children().size(); i++) {
                column = column.equals(testedColumn(test.child(i))) ? column : null;
            }
            return column;
        }
        if (test.children().isEmpty() || !(test.child(0) instanceof Attribute column)) {
            return null;
        }
        for (int i = 1; i < test.children().size(); i++) {
            if (!(test.child(i) instanceof Literal)) {
                return null;
            }
        }
        boolean compares =
                test instanceof Comparison || test instanceof In || test instanceof IsNull || test instanceof IsNotNull;
        return compares || (Safety.equalMeansSame(column.type()) && Safety.isRepeatable(test)) ? column : null;
    }

    private static boolean isEquality(Expression conjunct) {
        return conjunct instanceof Comparison test
                && (test.operator() == Comparison.Operator.EQUAL
                        || test.operator() == Comparison.Operator.NULL_SAFE_EQUAL)
                && isColumn(test.left())
                && isColumn(test.right());
    }

    private static boolean isColumn(Expression operand) {
        return (operand instanceof Cast ? operand.child(0) : operand) instanceof Attribute;
    }

    private static void unite(Map<Expression, List<Expression>> classes, Expression first, Expression second) {
        List<Expression> united = classes.get(first);
        if (united == null) {
            united = new ArrayList<>(List.of(first));
            classes.put(first, united);
        }
        if (!united.contains(second)) {
            for (Expression member : classes.getOrDefault(second, List.of(second))) {
                united.add(member);
                classes.put(member, united);
            }
        }
    }
}

package dev.sinter.optimizer.subquery;

import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The outer columns that one subquery reads, and the ways to give them values inside it: from an inner column that
 * an equality ties to one, or else from a join with their domain. Columns of queries further out count as constants.
 */
final class Correlation {
    /** An equality between an expression of outer columns and one of inner columns. */
    record Key(Comparison.Operator operator, Expression outer, Expression inner) {}

    /**
     * Rows whose predicates are all keys on plain columns, or tests of outer columns alone.
     *
     * @param rows the rows
     * @param keys the inner columns of the keys: the rows for one outer row are one group of them
     * @param values the inner column that stands for each bound outer one
     */
    record Keyed(Unnested rows, List<Attribute> keys, Map<Attribute, Attribute> values) {
        /** An expression over the correlated plan's columns as one that reads no outer column. */
        Expression resolve(Expression expression) {
            return rows.resolve(expression).substitute(values);
        }
    }

    private final OuterRows outer;
    private final LogicalPlan subquery;
    private final List<Expression> guard;
    private final Set<Attribute> columns;
    private final Set<Attribute> domainColumns = new HashSet<>();

    /** The subquery is evaluated only for the outer rows that pass the guard. */
    Correlation(OuterRows outer, LogicalPlan subquery, List<Expression> guard) {
        this.outer = outer;
        this.subquery = subquery;
        this.guard = guard;
        this.columns = new HashSet<>(subquery.outerReferences());
        columns.retainAll(outer.plan().outputSet());
    }

    boolean reaches(LogicalPlan plan) {
        return !Collections.disjoint(plan.outerReferences(), columns);
    }

    boolean reaches(Expression expression) {
        return expression.exists(node -> node instanceof Attribute && columns.contains(node));
    }

    /** The outer columns that a part of the subquery reads. */
    List<Attribute> readBy(LogicalPlan plan) {
        return readBy(List.copyOf(plan.outerReferences()));
    }

    List<Attribute> readBy(Collection<? extends Expression> expressions) {
        Set<Attribute> found = new LinkedHashSet<>();
        for (Expression expression : expressions) {
            expression.addReferences(found);
        }
        found.retainAll(columns);
        return new ArrayList<>(found);
    }

    @Nullable
    Key keyOf(Expression predicate) {
        if (predicate instanceof Comparison comparison
                && (comparison.operator() == Comparison.Operator.EQUAL
                        || comparison.operator() == Comparison.Operator.NULL_SAFE_EQUAL)
                && predicate.deterministic()) {
            for (int side = 0; side < 2; side++) {
                Expression outerSide = comparison.child(side);
                Expression innerSide = comparison.child(1 - side);
                if (isOuter(outerSide) && !reaches(innerSide)) {
                    return new Key(comparison.operator(), outerSide, innerSide);
                }
            }
        }
        return null;
    }

    private boolean isOuter(Expression expression) {
        return reaches(expression) && columns.containsAll(expression.references()) && expression.deterministic();
    }

    /** Prepares rows for an operator that works on each outer row's group, and evaluates the given expressions. */
    Keyed keyed(Unnested rows, List<? extends Expression> evaluated) {
        return keyed(rows, evaluated, false);
    }

    /** As {@link #keyed}, with no predicates but one null-safe key for each outer column that is read. */
    Keyed bound(Unnested rows, List<? extends Expression> evaluated) {
        return keyed(rows, LogicalPlan.<Expression>concat(evaluated, readBy(rows.predicates())), true);
    }

    /** As {@link #bound}, with rows for no other values than the outer rows have. */
    Keyed confined(Unnested rows, List<? extends Expression> evaluated) {
        return isConfined(rows) ? bound(rows, evaluated) : joinDomain(rows, rows.resolve(evaluated));
    }

    private Keyed keyed(Unnested rows, List<? extends Expression> evaluated, boolean applyAll) {
        List<Expression> needed = rows.resolve(evaluated);
        Map<Attribute, Attribute> values = new LinkedHashMap<>();
        List<Expression> kept = new ArrayList<>();
        List<Expression> applied = new ArrayList<>();
        List<Expression> computed = new ArrayList<>(needed);
        List<Alias> keyColumns = new ArrayList<>();
        Set<Attribute> keys = new LinkedHashSet<>();
        for (Expression predicate : rows.predicates()) {
            Key key = keyOf(predicate);
            if (key != null && binds(key, rows.plan())) {
                values.putIfAbsent((Attribute) key.outer(), (Attribute) key.inner());
            }
            if (applyAll || (key == null && !isOuter(predicate))) {
                applied.add(predicate);
                computed.add(predicate);
            } else if (key == null) {
                kept.add(predicate);
            } else if (key.inner() instanceof Attribute column
                    && rows.plan().outputSet().contains(column)) {
                keys.add(column);
                kept.add(predicate);
            } else {
                Alias column = new Alias(key.inner(), "key");
                keyColumns.add(column);
                keys.add(column.toAttribute());
                computed.add(key.inner());
                kept.add(new Comparison(key.operator(), key.outer(), column.toAttribute()));
            }
        }
        if (!values.keySet().containsAll(readBy(computed)) || (!isConfined(rows) && canFail(computed, rows.plan()))) {
            return joinDomain(rows, needed);
        }
        LogicalPlan plan = Unnested.extend(Filter.of(applied(applied, values), rows.plan()), keyColumns);
        return applyAll ? boundTo(rows, plan, values) : new Keyed(rows.with(plan, kept), List.copyOf(keys), values);
    }

    /** Substitutes the values. A key that gave a value then compares a column with itself. */
    private static List<Expression> applied(List<Expression> predicates, Map<Attribute, Attribute> values) {
        List<Expression> result = new ArrayList<>();
        for (Expression predicate : Unnested.substitute(predicates, values)) {
            if (!(predicate instanceof Comparison test && test.left().equals(test.right()) && test.deterministic())) {
                result.add(predicate);
            } else if (test.operator() == Comparison.Operator.EQUAL) {
                result.add(new IsNotNull(test.left()));
            } else if (test.operator() != Comparison.Operator.NULL_SAFE_EQUAL) {
                result.add(predicate);
            }
        }
        return result;
    }

    /** Equal floating-point values can differ, as 0.0 and -0.0 do, so one does not stand in for the other. */
    private boolean binds(Key key, LogicalPlan plan) {
        return key.outer() instanceof Attribute
                && key.inner() instanceof Attribute
                && plan.outputSet().contains(key.inner())
                && (domainColumns.contains(key.inner())
                        || Safety.equalMeansSame(key.inner().type()));
    }

    /** Whether the plan holds only rows that the subquery as written gives for some outer row. */
    boolean isConfined(Unnested rows) {
        for (Expression predicate : rows.predicates()) {
            Key key = keyOf(predicate);
            if (key == null || !(key.outer() instanceof Attribute) || !domainColumns.contains(key.inner())) {
                return false;
            }
        }
        return true;
    }

    private static boolean canFail(List<Expression> expressions, LogicalPlan input) {
        for (Expression expression : expressions) {
            if (Failures.possible(expression, input.facts())) {
                return true;
            }
        }
        return false;
    }

    private Keyed joinDomain(Unnested rows, List<Expression> needed) {
        List<Attribute> read = readBy(LogicalPlan.concat(rows.predicates(), needed));
        LogicalPlan domain = domain(read);
        Map<Attribute, Attribute> values = Unnested.pair(read, domain.output());
        Expression condition = And.of(Unnested.substitute(rows.predicates(), values));
        return boundTo(rows, new Join(JoinType.INNER, domain, rows.plan(), condition), values);
    }

    /** The distinct values of outer columns, by position. */
    LogicalPlan domain(List<Attribute> read) {
        LogicalPlan domain = outer.domain(read, Failures.possible(subquery), guard);
        domainColumns.addAll(domain.output());
        return domain;
    }

    /** New attributes, by position, that will hold nothing but the values that outer columns have in the domain. */
    List<Attribute> carriersOf(List<Attribute> read) {
        List<Attribute> carriers = TreeNode.map(read, Attribute::withNewId);
        domainColumns.addAll(carriers);
        return carriers;
    }

    Keyed boundTo(Unnested rows, LogicalPlan plan, Map<Attribute, Attribute> values) {
        List<Attribute> keys = List.copyOf(new LinkedHashSet<>(values.values()));
        return new Keyed(rows.with(plan, joinBack(values)), keys, values);
    }

    /** The keys that match outer columns with the inner ones that hold their values. */
    List<Expression> joinBack(Map<Attribute, Attribute> values) {
        List<Expression> keys = new ArrayList<>();
        values.forEach((column, value) -> keys.add(same(column, column, value)));
        return keys;
    }

    /** Whether two columns hold the same value of an outer column. */
    Expression same(Attribute column, Expression left, Expression right) {
        return outer.plan().facts().nullable(column)
                ? Comparison.nullSafeEqual(left, right)
                : Comparison.equal(left, right);
    }
}

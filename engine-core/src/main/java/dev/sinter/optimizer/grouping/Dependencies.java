package dev.sinter.optimizer.grouping;

import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Window;
import dev.sinter.table.ColumnStatistics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which columns of a plan determine which others: two rows that agree in the one agree in the other. Only unique
 * columns, equalities and renamings count, since those still hold when an outer join pads all their columns with NULLs.
 */
final class Dependencies {
    private final Map<Attribute, List<Attribute>> determined = new HashMap<>();

    Dependencies(LogicalPlan plan) {
        collect(plan);
    }

    static List<Attribute> uniqueColumns(Scan scan) {
        List<Attribute> unique = new ArrayList<>();
        for (int i = 0; i < scan.output().size(); i++) {
            ColumnStatistics statistics = scan.statistics(i);
            if (statistics != null && statistics.unique()) {
                unique.add(scan.output().get(i));
            }
        }
        return unique;
    }

    /** The given columns and all that they determine. */
    Set<Attribute> closure(List<Attribute> columns) {
        Set<Attribute> closure = new HashSet<>();
        Deque<Attribute> pending = new ArrayDeque<>(columns);
        while (!pending.isEmpty()) {
            Attribute column = pending.remove();
            if (closure.add(column)) {
                pending.addAll(determined.getOrDefault(column, List.of()));
            }
        }
        return closure;
    }

    private void collect(LogicalPlan plan) {
        if (plan instanceof Scan scan) {
            for (Attribute unique : uniqueColumns(scan)) {
                add(unique, scan.output());
            }
        } else if (plan instanceof Join join) {
            collect(join.left());
            if (join.type().outputsRight()) {
                collect(join.right());
            }
            if (join.type() == JoinType.INNER) {
                addEqualities(join.condition());
            }
        } else if (plan instanceof Filter filter) {
            collect(filter.child());
            addEqualities(filter.condition());
        } else if (plan instanceof Project project) {
            collect(project.child());
            addRenamings(project.columns());
        } else if (plan instanceof Aggregate aggregate && aggregate.groupingSets() == null) {
            collect(aggregate.child());
            addRenamings(aggregate.keys());
        } else if (plan instanceof Sort || plan instanceof Limit || plan instanceof Window || plan instanceof Shared) {
            collect(plan.child(0));
        }
    }

    private void addEqualities(Expression condition) {
        for (Expression conjunct : And.conjunctsOf(condition)) {
            if (conjunct instanceof Comparison test && test.operator() == Comparison.Operator.EQUAL) {
                addEqual(withoutIntegerCast(test.left()), withoutIntegerCast(test.right()));
            }
        }
    }

    private static Expression withoutIntegerCast(Expression value) {
        return value instanceof Cast cast
                        && !cast.isLegacy()
                        && value.type().isIntegral()
                        && value.child(0).type().isIntegral()
                ? value.child(0)
                : value;
    }

    private void addRenamings(List<NamedExpression> columns) {
        for (NamedExpression column : columns) {
            if (column instanceof Alias) {
                addEqual(column.toAttribute(), column.unaliased());
            }
        }
    }

    private void addEqual(Expression left, Expression right) {
        if (left instanceof Attribute first && right instanceof Attribute second) {
            add(first, List.of(second));
            add(second, List.of(first));
        }
    }

    private void add(Attribute column, List<Attribute> dependents) {
        if (Safety.equalMeansSame(column.type())) {
            determined.put(column, LogicalPlan.concat(determined.getOrDefault(column, List.of()), dependents));
        }
    }
}

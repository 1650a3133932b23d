package dev.sinter.analysis;

import dev.sinter.cast.Casts;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A resolved plan, and its columns as the enclosing query sees them. Those may be fewer than the plan's, repeat, or have
 * other names and qualifiers, so that an alias or a USING join needs no operator of its own.
 */
record Relation(LogicalPlan plan, Columns columns) {
    static Relation of(LogicalPlan plan) {
        return of(plan, plan.output());
    }

    static Relation of(LogicalPlan plan, List<Attribute> visible) {
        return new Relation(plan, new Columns(visible));
    }

    List<Attribute> visible() {
        return columns.visible();
    }

    /** The same columns from an operator above this plan. */
    Relation over(LogicalPlan newPlan) {
        return new Relation(newPlan, columns);
    }

    /** The visible columns under a table's name. */
    Relation qualified(List<String> qualifier) {
        return of(plan, TreeNode.map(visible(), column -> column.withQualifier(qualifier)));
    }

    /** A plan that gives just the visible columns, each with an id of its own. */
    LogicalPlan toPlan() {
        return plan.output().equals(visible()) ? plan : project();
    }

    /** As {@link #toPlan()}, and with their names and qualifiers. */
    LogicalPlan toNamedPlan() {
        boolean same = plan.output().equals(visible());
        for (int i = 0; same && i < visible().size(); i++) {
            Attribute given = plan.output().get(i);
            same = given.name().equals(visible().get(i).name())
                    && given.qualifier().equals(visible().get(i).qualifier());
        }
        return same ? plan : project();
    }

    /** A plan that gives the visible columns as the given types. */
    LogicalPlan toPlan(List<DataType> types, Dialect dialect) {
        LogicalPlan exact = toPlan();
        if (Expression.typesOf(visible()).equals(types)) {
            return exact;
        }
        List<NamedExpression> cast = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            Attribute column = exact.output().get(i);
            cast.add(
                    column.type().equals(types.get(i))
                            ? column
                            : new Alias(Casts.to(column, types.get(i), dialect), column.name()));
        }
        return new Project(cast, exact);
    }

    /** One of each different row. A column of sessions gets a new id, since they are joined. */
    Relation distinct(AnalysisContext environment) {
        Keys.requireNoMap(visible(), "DISTINCT or a set operation");
        if (hasSession()) {
            return SessionWindows.group(this, List.of(), environment);
        }
        // An aggregate without keys would give a row even for an empty input.
        return of(
                visible().isEmpty()
                        ? new Limit(1, 0, plan)
                        : new Aggregate(List.copyOf(new LinkedHashSet<>(visible())), List.of(), plan),
                visible());
    }

    /** Whether a visible column holds sessions, which grouping by it joins. */
    boolean hasSession() {
        for (Attribute column : visible()) {
            if (column.type() instanceof StructType && SessionWindows.isSession(column, plan)) {
                return true;
            }
        }
        return false;
    }

    private LogicalPlan project() {
        Set<Attribute> seen = new HashSet<>();
        List<NamedExpression> projected = new ArrayList<>();
        for (Attribute column : visible()) {
            projected.add(seen.add(column) ? column : new Alias(column, column.name()));
        }
        return new Project(projected, plan);
    }
}

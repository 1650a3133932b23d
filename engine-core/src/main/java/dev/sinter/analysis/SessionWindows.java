package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Union;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the grouping keys that {@code session_window} made, in the same SELECT or any way below it, and joins their sessions. */
final class SessionWindows {
    private SessionWindows() {}

    /** Whether a value is a column of sessions, which the operators since the call have only passed on or renamed. */
    static boolean isSession(Expression value, LogicalPlan input) {
        Expression wanted = value;
        LogicalPlan plan = input;
        while (wanted instanceof Attribute column) {
            if (plan instanceof Union && plan.output().contains(column)) {
                wanted = plan.child(0).output().get(plan.output().indexOf(column));
            } else if (plan instanceof Project || plan instanceof Aggregate) {
                for (Expression item : plan.expressions()) {
                    if (item instanceof NamedExpression named
                            && named.toAttribute().equals(column)) {
                        if (TimeWindowPlans.definesSession(named)) {
                            return true;
                        }
                        wanted = named.unaliased();
                    }
                }
            }
            List<LogicalPlan> sources = new ArrayList<>();
            for (LogicalPlan child : plan.children()) {
                if (child.output().contains(wanted)) {
                    sources.add(child);
                }
            }
            if (sources.isEmpty()) {
                return false;
            }
            plan = sources.get(0);
        }
        return false;
    }

    /** Groups by a relation's columns, among which are sessions. Those get a new id, since they are joined. */
    static Relation group(Relation rows, List<? extends NamedExpression> aggregates, AnalysisContext environment) {
        Map<Attribute, NamedExpression> keys = new LinkedHashMap<>();
        for (Attribute column : rows.visible()) {
            keys.put(column, isSession(column, rows.plan()) ? new Alias(column, column.name()) : column);
        }
        return Relation.of(
                merge(new Aggregate(List.copyOf(keys.values()), aggregates, rows.plan()), environment),
                TreeNode.map(
                        rows.visible(),
                        column -> Objects.requireNonNull(keys.get(column))
                                .toAttribute()
                                .withQualifier(column.qualifier())));
    }

    /** Joins the sessions that overlap among the rows that agree on the other keys. A session's key must be an alias. */
    static Aggregate merge(Aggregate aggregate, AnalysisContext environment) {
        List<Expression> others = new ArrayList<>();
        List<Expression> sessions = new ArrayList<>();
        for (NamedExpression key : aggregate.keys()) {
            (isSession(key.unaliased(), aggregate.child(0)) ? sessions : others).add(key.unaliased());
        }
        Expression session = sessions.get(0);
        if (aggregate.groupingSets() != null) {
            throw SinterException.unsupported("session_window in ROLLUP, CUBE or GROUPING SETS");
        }
        if (!sessions.stream().allMatch(session::equals)) {
            throw SinterException.unsupported("grouping by more than one session_window");
        }
        TimeWindowPlans.Periods merged = new TimeWindowPlans(aggregate.child(0), environment).merged(session, others);
        return new Aggregate(
                TreeNode.map(
                        aggregate.keys(),
                        key -> key.unaliased().equals(session)
                                ? key.toAttribute().defineAs(merged.window())
                                : key),
                TreeNode.map(aggregate.aggregates(), call ->
                        (NamedExpression) call.transformUp(node -> node.equals(session) ? merged.window() : node)),
                merged.plan());
    }
}

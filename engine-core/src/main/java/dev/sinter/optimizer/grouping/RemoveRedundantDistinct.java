package dev.sinter.optimizer.grouping;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.optimizer.safety.Safety;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Range;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes a DISTINCT over rows that are distinct already, or under a union that is made distinct as a whole.
 *
 * <pre>
 * Aggregate [id, name], []  =>  Project [id, name]
 *   Scan (id is unique)           Scan
 * </pre>
 */
public final class RemoveRedundantDistinct extends BottomUpRule<LogicalPlan> {
    public RemoveRedundantDistinct() {
        super(NodeKinds.DISTINCT);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof Aggregate aggregate) || !isDistinct(aggregate)) {
            return plan;
        }
        if (isUnique(aggregate.child(), sources(aggregate.keys(), aggregate.outputSet()))) {
            return new Project(aggregate.keys(), aggregate.child());
        }
        return aggregate.child() instanceof Union union
                ? aggregate.withChild(union.mapChildren(RemoveRedundantDistinct::allowDuplicates))
                : plan;
    }

    private static LogicalPlan allowDuplicates(LogicalPlan plan) {
        return plan instanceof Aggregate inner && isDistinct(inner) ? new Project(inner.keys(), inner.child()) : plan;
    }

    /** Grouping also turns -0.0 into 0.0, so one on floating-point keys is more than a DISTINCT. */
    private static boolean isDistinct(Aggregate aggregate) {
        boolean plain =
                aggregate.aggregates().isEmpty() && !aggregate.keys().isEmpty() && aggregate.groupingSets() == null;
        for (NamedExpression key : aggregate.keys()) {
            plain = plain && Safety.equalMeansSame(key.type()) && key.deterministic();
        }
        return plain;
    }

    /** Whether no two rows of a plan agree in all of these columns. */
    private static boolean isUnique(LogicalPlan plan, Set<Attribute> columns) {
        if (plan instanceof Scan scan) {
            return !Collections.disjoint(columns, Dependencies.uniqueColumns(scan));
        }
        if (plan instanceof Aggregate aggregate) {
            return aggregate.groupingSets() == null
                    && columns.containsAll(NamedExpression.attributesOf(aggregate.keys()));
        }
        if (plan instanceof Project project) {
            return isUnique(project.child(), sources(project.columns(), columns));
        }
        if (plan instanceof Join join) {
            return !join.type().outputsRight() && isUnique(join.left(), columns);
        }
        if (plan instanceof Filter || plan instanceof Sort || plan instanceof Limit || plan instanceof Window) {
            return isUnique(plan.child(0), columns);
        }
        return plan instanceof Range && columns.containsAll(plan.output());
    }

    /** The input columns that the wanted ones of these columns merely pass on. */
    private static Set<Attribute> sources(List<NamedExpression> columns, Set<Attribute> wanted) {
        Set<Attribute> sources = new HashSet<>();
        for (NamedExpression column : columns) {
            if (column.unaliased() instanceof Attribute source && wanted.contains(column.toAttribute())) {
                sources.add(source);
            }
        }
        return sources;
    }
}

package dev.sinter.spark.code;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import java.util.HashSet;
import java.util.Set;

/** Finds the columns on which a query's result may depend. In doubt, that is all of them. */
final class NeededColumns {
    private NeededColumns() {}

    /** What an operator needs of one of its children to give the {@code wanted} columns. */
    static Set<Attribute> of(LogicalPlan child, LogicalPlan parent, Set<Attribute> wanted) {
        Set<Attribute> needed = new HashSet<>();
        if (parent instanceof Union) {
            for (int i = 0; i < parent.output().size(); i++) {
                if (wanted.contains(parent.output().get(i))) {
                    needed.add(child.output().get(i));
                }
            }
        } else if (parent instanceof Project project) {
            for (NamedExpression column : project.columns()) {
                if (wanted.contains(column.toAttribute())) {
                    column.addReferences(needed);
                }
            }
        } else if (readsOnlyThroughExpressions(parent)) {
            needed.addAll(wanted);
            needed.addAll(parent.references());
        } else {
            needed.addAll(child.output());
        }
        return needed;
    }

    private static boolean readsOnlyThroughExpressions(LogicalPlan plan) {
        return plan instanceof Aggregate
                || plan instanceof Filter
                || plan instanceof Sort
                || plan instanceof Limit
                || plan instanceof Join
                || plan instanceof Window
                || plan instanceof Generate
                || plan instanceof Hinted;
    }
}

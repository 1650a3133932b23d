package dev.sinter;

import dev.sinter.context.DeepStack;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.types.ObjectType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Lets a filter or a sort read a column that an earlier {@code select} left out, as Spark does. */
final class DroppedColumns {
    private DroppedColumns() {}

    /** The plan with more columns after its own: those that its projections drop, unless a name hides them. */
    static LogicalPlan restore(LogicalPlan plan) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> restore(plan));
        }
        if (plan instanceof Filter || plan instanceof Sort || plan instanceof Limit) {
            return plan.mapChildren(DroppedColumns::restore);
        }
        // A typed filter passes its input's columns on, next to an object that only its lambda may see.
        if (!(plan instanceof Project project)
                || (project.role() != Project.Role.PLAIN && project.role() != Project.Role.DESERIALIZE)) {
            return plan;
        }
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Attribute column : plan.output()) {
            if (!(column.type() instanceof ObjectType)) {
                names.add(column.name());
            }
        }
        LogicalPlan input = restore(project.child(0));
        List<NamedExpression> columns = new ArrayList<>(project.columns());
        for (Attribute column : input.output()) {
            if (!names.contains(column.name())
                    && !plan.outputSet().contains(column)
                    && !(column.type() instanceof ObjectType)) {
                columns.add(column);
            }
        }
        return new Project(columns, input, project.role());
    }
}

package dev.sinter.optimizer.projection;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.List;

/** Builds the projections that let one plan stand in for another. */
public final class Projections {
    private Projections() {}

    /** The rows of a plan under other attributes, which correspond to its own by position. */
    public static LogicalPlan rename(LogicalPlan plan, List<Attribute> output) {
        List<NamedExpression> columns = new ArrayList<>();
        for (int i = 0; i < output.size(); i++) {
            columns.add(output.get(i).defineAs(plan.output().get(i)));
        }
        return new Project(columns, plan);
    }

    /** The rows of a plan with the given output, and NULL for each column that the plan lacks. */
    public static LogicalPlan pad(LogicalPlan plan, List<Attribute> output) {
        List<NamedExpression> columns = new ArrayList<>();
        for (Attribute column : output) {
            columns.add(plan.outputSet().contains(column) ? column : column.defineAs(Literal.nullOf(column.type())));
        }
        return new Project(columns, plan);
    }

    /** The rows of a plan with one more column. */
    public static LogicalPlan append(LogicalPlan plan, Alias column) {
        return new Project(LogicalPlan.<NamedExpression>concat(plan.output(), List.of(column)), plan);
    }
}

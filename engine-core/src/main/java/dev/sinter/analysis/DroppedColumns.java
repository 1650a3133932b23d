package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedPlan;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import java.util.ArrayList;
import java.util.List;

/** Lets a DataFrame filter or sort by a column that an earlier {@code select} dropped, as Spark does. */
final class DroppedColumns {
    private DroppedColumns() {}

    /** Resolves a node's input. An analyzed one gets its dropped columns back, hidden, if the node seems to read one. */
    static Relation resolveInput(LogicalPlan node, Environment environment) {
        Relation input = PlanResolver.resolve(node.child(0), environment);
        if (node.child(0) instanceof UnresolvedPlan) {
            return input;
        }
        for (Expression expression : node.expressions()) {
            if (expression.exists(part -> isMissing(part, input))) {
                List<Attribute> dropped = new ArrayList<>();
                LogicalPlan widened = widen(input.plan(), dropped);
                return new Relation(widened, new Columns(input.visible(), dropped));
            }
        }
        return input;
    }

    private static boolean isMissing(Expression expression, Relation input) {
        return expression instanceof UnresolvedAttribute name
                ? input.columns().matching(name.parts()).isEmpty()
                : expression instanceof Attribute && !input.plan().outputSet().contains(expression);
    }

    /** Adds what each projection dropped to its output, and to {@code dropped} in place of older columns of that name. */
    private static LogicalPlan widen(LogicalPlan plan, List<Attribute> dropped) {
        if (plan instanceof Filter || plan instanceof Sort || plan instanceof Limit) {
            return plan.mapChildren(child -> widen(child, dropped));
        }
        if (!(plan instanceof Project project)) {
            return plan;
        }
        LogicalPlan child = widen(project.child(), dropped);
        List<Attribute> lost = new ArrayList<>(project.child().output());
        lost.removeAll(project.outputSet());
        Columns newer = new Columns(lost);
        dropped.removeIf(older -> !newer.matching(List.of(older.name())).isEmpty());
        dropped.addAll(lost);
        return new Project(LogicalPlan.concat(project.columns(), dropped), child);
    }
}

package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.WithHidden;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Window;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;

/**
 * Lends one step the columns that its input no longer has. After {@code a.join(b, "id", "left")} there is one {@code id},
 * yet any later step may read {@code b.col("id")}.
 */
final class HiddenColumns {
    private HiddenColumns() {}

    /** A step over a Dataset, with the hidden keys that it reads. */
    static LogicalPlan showKeysTo(LogicalPlan step, Dataset<?> rows) {
        boolean readsColumns =
                step instanceof Select || step instanceof UnresolvedFilter || step instanceof UnresolvedSort;
        return readsColumns && step.child(0).resolved()
                ? step.mapChildren(input -> showKeys(input, rows.lineage.hiddenKeys(), step.expressions()))
                : step;
    }

    /** The input for a step with these expressions, which shows those of the hidden keys that they read. */
    static LogicalPlan showKeys(LogicalPlan input, List<Attribute> keys, List<Expression> expressions) {
        List<Attribute> read = new ArrayList<>(keys);
        read.removeIf(key -> expressions.stream().noneMatch(each -> each.exists(node -> reads(node, key, input))));
        return show(input, read, true);
    }

    /** The input with those of the wanted columns that projections in it have dropped. */
    static LogicalPlan show(LogicalPlan input, List<Attribute> wanted, boolean throughJoins) {
        LogicalPlan wider = input;
        List<Attribute> hidden = new ArrayList<>();
        for (Attribute column : wanted) {
            if (!wider.outputSet().contains(column)) {
                wider = carry(wider, column, throughJoins);
                if (wider.outputSet().contains(column)) {
                    hidden.add(column);
                }
            }
        }
        return hidden.isEmpty() ? input : new WithHidden(hidden, wider);
    }

    private static boolean reads(Expression node, Attribute key, LogicalPlan input) {
        if (node instanceof UnresolvedAttribute name) {
            int column = name.parts().size() - 1;
            return column > 0 && isNamed(key, name.parts().subList(0, column), name.name());
        }
        if (node instanceof Star star) {
            return !star.qualifier().isEmpty()
                    && Names.endsWith(key.qualifier(), star.qualifier())
                    && input.output().stream().noneMatch(column -> isNamed(column, star.qualifier(), key.name()));
        }
        return node.equals(key);
    }

    private static boolean isNamed(Attribute column, List<String> qualifier, String name) {
        return column.name().equalsIgnoreCase(name) && Names.endsWith(column.qualifier(), qualifier);
    }

    /** The plan with one more column, or the same plan if that column cannot come through. */
    private static LogicalPlan carry(LogicalPlan plan, Attribute wanted, boolean throughJoins) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> carry(plan, wanted, throughJoins));
        }
        boolean passes = MissingReferences.passesColumns(plan)
                || plan instanceof Window
                || plan instanceof Generate
                || plan instanceof Hinted
                || (throughJoins && plan instanceof Join);
        if (!passes || plan.outputSet().contains(wanted)) {
            return plan;
        }
        LogicalPlan wider = plan.mapChildren(child -> carry(child, wanted, throughJoins));
        if (wider instanceof Project project) {
            List<Attribute> below = project.child(0).output();
            int position = below.indexOf(wanted);
            if (position >= 0) {
                List<NamedExpression> columns = LogicalPlan.concat(project.columns(), List.of(below.get(position)));
                return new Project(columns, project.child(0), project.role());
            }
        }
        return wider.outputSet().contains(wanted) ? wider : plan;
    }
}

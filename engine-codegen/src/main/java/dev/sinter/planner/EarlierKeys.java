package dev.sinter.planner;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.physical.FilterExec;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.ProjectExec;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.sort.SortExec;
import dev.sinter.physical.window.WindowExec;
import dev.sinter.physical.window.WindowGroupLimitExec;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the column in which an earlier window had a key, and passes it up through the projections that dropped it. A later
 * window with the same keys then sees that its input is clustered and sorted already.
 */
final class EarlierKeys {
    private PhysicalPlan plan;

    EarlierKeys(PhysicalPlan plan) {
        this.plan = plan;
    }

    /** The operators, with every column that {@link #reuse} has given. */
    PhysicalPlan plan() {
        return plan;
    }

    /** The column that holds a key already, or else the key itself. */
    Expression reuse(Expression key) {
        Attribute column = key.deterministic() ? find(key) : null;
        if (column == null) {
            return key;
        }
        plan = passingOn(column, plan);
        return column;
    }

    private @Nullable Attribute find(Expression key) {
        boolean belowWindow = false;
        for (PhysicalPlan node = plan; keepsColumns(node) || node instanceof ProjectExec; node = node.child(0)) {
            belowWindow |= node instanceof WindowExec;
            if (belowWindow && node instanceof ProjectExec projection) {
                for (NamedExpression column : projection.columns()) {
                    if (column instanceof Alias && column.unaliased().equals(key)) {
                        return column.toAttribute();
                    }
                }
            }
        }
        return null;
    }

    private static boolean keepsColumns(PhysicalPlan node) {
        return node instanceof WindowExec
                || node instanceof WindowGroupLimitExec
                || node instanceof FilterExec
                || node instanceof SortExec
                || node instanceof ExchangeExec;
    }

    private static PhysicalPlan passingOn(Attribute column, PhysicalPlan node) {
        if (node.output().contains(column)) {
            return node;
        }
        PhysicalPlan input = passingOn(column, node.child(0));
        return node instanceof ProjectExec projection
                ? new ProjectExec(LogicalPlan.concat(projection.columns(), List.of(column)), input)
                : node.withChildren(List.of(input));
    }
}

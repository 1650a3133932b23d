package dev.sinter.printer;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.UnaryNode;
import java.util.ArrayList;
import java.util.List;

/** The left side of an IN (subquery) may be printed more than once, so a random one is first made a column. */
final class DrawnValues {
    private DrawnValues() {}

    /** The operator over a child with those columns, which it may pass on after its own. */
    static LogicalPlan asColumns(LogicalPlan plan) {
        if (!(plan instanceof UnaryNode unary) || plan.subqueries().isEmpty()) {
            return plan;
        }
        List<NamedExpression> drawn = new ArrayList<>();
        LogicalPlan reading = plan.mapExpressions(expression -> expression.transformDown(
                node -> node instanceof InSubquery ? node.mapChildren(value -> column(value, drawn)) : node));
        return drawn.isEmpty()
                ? plan
                : reading.withChildren(List.of(new Project(
                        LogicalPlan.<NamedExpression>concat(unary.child().output(), drawn), unary.child())));
    }

    private static Expression column(Expression value, List<NamedExpression> drawn) {
        if (value.deterministic() || Binder.readsOuterVariable(value)) {
            return value;
        }
        Alias column = new Alias(value, "value");
        drawn.add(column);
        return column.toAttribute();
    }
}

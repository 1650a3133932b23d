package dev.sinter.optimizer.subquery;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LateralJoin;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.List;

/** Turns a lateral join into a plain one, whose condition is what the right side asked of the left. */
final class LateralJoins {
    private LateralJoins() {}

    static LogicalPlan rewrite(LateralJoin lateral) {
        OuterRows outer = new OuterRows(lateral.left());
        Unnested rows = new Unnesting(new Correlation(outer, lateral.right(), List.of())).unnest(lateral.right());
        if (lateral.type() == JoinType.LEFT_OUTER) {
            rows = rows.padded();
        }
        List<NamedExpression> columns = new ArrayList<>(lateral.left().output());
        for (Attribute column : lateral.right().output()) {
            Expression value = rows.resolve(column);
            columns.add(value.equals(column) ? column : column.defineAs(value));
        }
        return new Project(columns, new Join(lateral.type(), outer.plan(), rows.plan(), And.of(rows.predicates())));
    }
}

package dev.sinter;

import dev.sinter.analysis.unresolved.Lateral;
import dev.sinter.analysis.unresolved.OuterColumn;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InSubquery;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Renaming;
import java.util.List;

/**
 * Datasets inside the expressions and lateral joins of others. One that reads an outer column cannot be analyzed alone,
 * so its steps stay as they were written until the query around it is analyzed.
 */
final class Subqueries {
    private Subqueries() {}

    static Column in(Expression value, Dataset<?> rows) {
        boolean several = value instanceof UnresolvedFunction call
                && call.name().equals("struct")
                && rows.visible().size() != 1;
        return Column.of(new InSubquery(several ? value.children() : List.of(value), rows.plan));
    }

    static Expression outer(Expression column) {
        return new OuterColumn(
                column.transformUp(node -> node instanceof BoundColumn bound ? bound.attribute() : node));
    }

    /** New ids keep the rows apart from the outer query's, which may come from the same Dataset. */
    static DataFrame inside(List<List<Attribute>> outerColumns, DataFrame rows) {
        DataFrame copy = rows.restated(Renaming.withNewIds(rows.plan));
        copy.lineage.hiding(List.of()).inside(outerColumns);
        return copy;
    }

    static DataFrame lateral(DataFrame left, Dataset<?> right, Column condition, String type) {
        boolean alone = right.plan.resolved();
        LogicalPlan other = alone ? left.apart(right.plan) : right.plan;
        List<Attribute> columns = alone ? other.output() : List.of();
        Lineage both = left.lineage.joined(right.lineage, right.visible(), columns);
        Expression bound = both.bind(condition.operand(), LogicalPlan.concat(left.plan.output(), columns), left);
        LogicalPlan join = new UnresolvedJoin(JoinTypes.parse(type), left.plan, new Lateral(other), bound);
        return new DataFrame(left.session, left.analyze(join), both);
    }
}

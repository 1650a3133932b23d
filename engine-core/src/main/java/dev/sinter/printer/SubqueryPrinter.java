package dev.sinter.printer;

import dev.sinter.expression.And;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.SubqueryExpression;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Prints the subqueries in one block's expressions. */
final class SubqueryPrinter {
    private final PlanPrinter printer;
    private final QueryBlock block;

    /** The IN tests that stand where NULL has the same effect as the answer that Spark gives in its place. */
    private final Set<Expression> conditions = Collections.newSetFromMap(new IdentityHashMap<>());

    private boolean inCondition;

    SubqueryPrinter(PlanPrinter printer, QueryBlock block) {
        this.printer = printer;
        this.block = block;
    }

    /** Prints an expression of which it only matters whether it is true. */
    String condition(Expression condition) {
        noteConditions(condition);
        inCondition = true;
        String text = block.sql(condition);
        inCondition = false;
        conditions.clear();
        return text;
    }

    private void noteConditions(Expression condition) {
        if (condition instanceof And || condition instanceof Or) {
            condition.children().forEach(this::noteConditions);
        } else {
            conditions.add(condition instanceof Not ? condition.child(0) : condition);
        }
    }

    String print(SubqueryExpression subquery) {
        if (!(subquery instanceof InSubquery)) {
            return subquery instanceof Exists ? "(EXISTS " + query(subquery) + ")" : query(subquery);
        }
        String list = Expression.join(subquery.children(), ", ", block::sql);
        String values = subquery.children().size() == 1 ? list : "(" + list + ")";
        if (!inCondition || conditions.contains(subquery) || !isRepeatable(subquery)) {
            return "(" + values + " IN " + query(subquery) + ")";
        }
        // Inside a condition an unknown IN is NULL here, and FALSE in Spark, as is an unknown NOT IN.
        String rows =
                subquery.isCorrelated() ? query(subquery) : "(SELECT * FROM " + printer.define(subquery.plan()) + ")";
        return "(CASE WHEN " + values + " IN " + rows + " THEN TRUE WHEN " + values + " NOT IN " + rows
                + " THEN FALSE END)";
    }

    private static boolean isRepeatable(SubqueryExpression subquery) {
        boolean repeatable = !subquery.isCorrelated() || subquery.plan().deterministic();
        for (Expression value : subquery.children()) {
            repeatable &= value.deterministic();
        }
        return repeatable;
    }

    private String query(SubqueryExpression subquery) {
        return "(" + printer.inside(block).query(subquery.plan()) + ")";
    }
}

package dev.sinter.printer;

import dev.sinter.SinterException;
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

/**
 * Prints the subqueries in one block's expressions.
 *
 * <p>Where SQL leaves an IN unknown, Spark makes both it and its NOT IN false. That does for a condition, which only
 * has to be true. Everywhere else the test is spelled so that Spark too gives NULL.
 */
final class SubqueryPrinter {
    private final PlanPrinter printer;
    private final QueryBlock block;

    /** The IN tests that stand where NULL has the same effect as the answer that Spark gives in its place. */
    private final Set<Expression> conditions = Collections.newSetFromMap(new IdentityHashMap<>());

    SubqueryPrinter(PlanPrinter printer, QueryBlock block) {
        this.printer = printer;
        this.block = block;
    }

    /** Prints an expression of which it only matters whether it is true. */
    String condition(Expression condition) {
        Set<Expression> values = Collections.newSetFromMap(new IdentityHashMap<>());
        noteConditions(condition, values);
        // One node may stand in both kinds of place.
        values.forEach(conditions::remove);
        String text = block.sql(condition);
        conditions.clear();
        return text;
    }

    private void noteConditions(Expression condition, Set<Expression> values) {
        if (condition instanceof And || condition instanceof Or) {
            condition.children().forEach(child -> noteConditions(child, values));
        } else {
            Expression test = condition instanceof Not ? condition.child(0) : condition;
            conditions.add(test);
            test.children().forEach(child -> child.forEach(values::add));
        }
    }

    String print(SubqueryExpression subquery) {
        if (!(subquery instanceof InSubquery in)) {
            return subquery instanceof Exists ? "(EXISTS " + query(subquery) + ")" : query(subquery);
        }
        if (conditions.contains(in)) {
            return "(" + values(in) + " IN " + query(in) + ")";
        }
        if (in.isCorrelated()) {
            if (!in.plan().deterministic()) {
                throw SinterException.unsupported(
                        "the value of IN over a correlated subquery that is not deterministic in Spark SQL");
            }
            return testedBothWays(values(in), query(in));
        }
        String name = printer.define(in.plan());
        return in.children().size() == 1
                ? withNullsCounted(values(in), name)
                : testedBothWays(values(in), "(SELECT * FROM " + name + ")");
    }

    private static String testedBothWays(String values, String rows) {
        return "(CASE WHEN " + values + " IN " + rows + " THEN TRUE WHEN " + values + " NOT IN " + rows
                + " THEN FALSE END)";
    }

    /** Without a correlation to join on, Spark would compare each value with every row to answer NOT IN. */
    private String withNullsCounted(String value, String rows) {
        String column = block.freshName("c");
        // This is NULL if there are no rows, and then even a NULL is not among them.
        String hasNull = "(SELECT max(" + column + " IS NULL) FROM " + rows + " AS " + block.freshName("t") + "("
                + column + "))";
        return "(CASE WHEN " + value + " IN (SELECT * FROM " + rows + ") THEN TRUE WHEN coalesce(" + hasNull + " OR ("
                + value + " IS NULL AND " + hasNull + " IS NOT NULL), FALSE) THEN NULL ELSE FALSE END)";
    }

    private String values(InSubquery in) {
        String list = Expression.join(in.children(), ", ", block::sql);
        return in.children().size() == 1 ? list : "(" + list + ")";
    }

    private String query(SubqueryExpression subquery) {
        return "(" + printer.inside(block).query(subquery.plan()) + ")";
    }
}

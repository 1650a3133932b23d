package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.NestedCoercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** Scalar, EXISTS and IN subqueries. A name that the subquery lacks is looked up in the queries around it. */
final class SubqueryResolver {
    private SubqueryResolver() {}

    /** One that is written twice and reads the same columns gets the same ids, so that GROUP BY can match the two. */
    static Expression resolve(SubqueryExpression subquery, Scope scope) {
        Expression resolved = resolveAfresh(subquery, scope);
        Expression earlier = scope.subqueries().putIfAbsent(subquery, resolved);
        return earlier != null
                        && earlier.children().equals(resolved.children())
                        && outerColumns(earlier).equals(outerColumns(resolved))
                ? earlier
                : resolved;
    }

    /** Each read of an outer column in turn, since two names can swap their meanings from one clause to another. */
    private static List<Attribute> outerColumns(Expression subquery) {
        LogicalPlan plan = ((SubqueryExpression) subquery).plan();
        List<Attribute> reads = new ArrayList<>();
        plan.forEach(operator -> {
            for (Expression expression : operator.expressions()) {
                expression.forEach(node -> {
                    if (node instanceof Attribute column) {
                        reads.add(column);
                    } else if (node instanceof SubqueryExpression) {
                        reads.addAll(outerColumns(node));
                    }
                });
            }
        });
        reads.retainAll(plan.outerReferences());
        return reads;
    }

    private static Expression resolveAfresh(SubqueryExpression subquery, Scope scope) {
        Relation query =
                PlanResolver.resolveWhole(subquery.plan(), scope.environment().inside(scope));
        if (subquery instanceof InSubquery) {
            List<Expression> values =
                    ParameterTyping.expecting(subquery.children(), Expression.typesOf(query.visible()));
            return in(ExpressionResolver.resolveAll(values, scope), query, scope.dialect());
        }
        if (subquery instanceof ScalarSubquery && query.visible().size() != 1) {
            throw new SinterException(
                            "42823",
                            "A subquery used as a value must have one column, not "
                                    + query.visible().size())
                    .named("INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN");
        }
        return subquery.withPlan(query.toPlan());
    }

    private static Expression in(List<Expression> values, Relation query, Dialect dialect) {
        if (values.size() != query.visible().size()) {
            throw new SinterException(
                            "42K09",
                            "IN has " + values.size() + " values on its left, but its subquery has "
                                    + query.visible().size() + " columns")
                    .named("DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH");
        }
        List<Expression> coerced = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Attribute column = query.visible().get(i);
            Expression alike = Casts.to(
                    column,
                    NestedCoercion.namedLike(column.type(), values.get(i).type()),
                    dialect);
            coerced.add(Keys.orderable(
                    Branches.widen(List.of(values.get(i), alike), "IN", dialect).get(0), "IN"));
        }
        return new InSubquery(coerced, query.toPlan(Expression.typesOf(coerced), dialect));
    }
}

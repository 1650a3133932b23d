package dev.sinter.optimizer;

import dev.sinter.SinterException;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs each subquery anew for one outer row. */
final class NaiveSubqueries {
    private NaiveSubqueries() {}

    /** The expression with answers in place of its subqueries. One that fails does so only if it is reached. */
    static Expression answer(Expression expression, List<Attribute> columns, List<Literal> row) {
        return expression.transformUp(node -> {
            if (!(node instanceof SubqueryExpression subquery)) {
                return node;
            }
            Map<Attribute, Literal> outer = new HashMap<>();
            for (int i = 0; i < columns.size(); i++) {
                outer.put(columns.get(i), row.get(i));
            }
            outer.keySet().retainAll(subquery.plan().outerReferences());
            try {
                return answer(subquery, NaiveEvaluator.rows(bind(subquery.plan(), outer)));
            } catch (SinterException failure) {
                Literal nothing = Literal.nullOf(node.type());
                return CaseWhen.of(new IsNull(Plans.remainder(1, 0)), nothing, nothing);
            }
        });
    }

    private static LogicalPlan bind(LogicalPlan plan, Map<Attribute, Literal> outer) {
        return plan.transformAllExpressions(node -> {
            Literal value = outer.get(node);
            return node instanceof SubqueryExpression inner
                    ? inner.withPlan(bind(inner.plan(), outer))
                    : value != null ? value : node;
        });
    }

    private static Expression answer(SubqueryExpression subquery, List<List<Literal>> rows) {
        if (subquery instanceof Exists) {
            return Literal.of(!rows.isEmpty());
        }
        if (subquery instanceof ScalarSubquery) {
            if (rows.size() > 1) {
                throw ScalarSubquery.tooManyRows();
            }
            return rows.isEmpty()
                    ? Literal.nullOf(subquery.type())
                    : rows.get(0).get(0);
        }
        return Or.of(rows.stream()
                .map(row -> And.of(IntStream.range(0, row.size())
                        .mapToObj(i -> Plans.equal(subquery.child(i), row.get(i)))
                        .toList()))
                .toList());
    }
}

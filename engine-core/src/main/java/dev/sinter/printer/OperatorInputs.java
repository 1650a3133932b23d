package dev.sinter.printer;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.printer.QueryBlock.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values that an operator cannot compute in its own clause, and so reads from a query inside it. */
final class OperatorInputs {
    private final QueryBlock input;
    private final Map<Expression, Alias> computed = new LinkedHashMap<>();
    private final List<NamedExpression> columns = new ArrayList<>();

    OperatorInputs(QueryBlock input) {
        this.input = input;
    }

    /** A column of its own that holds a value, even if another column holds it too. */
    Attribute column(Expression value) {
        Alias column = new Alias(value, value instanceof Attribute named ? named.name() : "key");
        columns.add(column);
        return column.toAttribute();
    }

    /** An expression without subqueries and columns of outer queries, which Spark allows in few places. */
    Expression local(Expression expression) {
        Expression plain = withoutSubqueries(expression);
        Map<Attribute, Attribute> outer = new HashMap<>();
        for (Attribute attribute : expression.references()) {
            if (input.kindOf(attribute) == null && plain.references().contains(attribute)) {
                outer.put(attribute, shared(attribute));
            }
        }
        return plain.substitute(outer);
    }

    private Expression withoutSubqueries(Expression node) {
        if (node.operators() == 0) {
            return node;
        }
        return node instanceof SubqueryExpression ? shared(node) : node.mapChildren(this::withoutSubqueries);
    }

    private Attribute shared(Expression value) {
        Alias column = computed.get(value);
        if (column == null) {
            column = new Alias(value, "value");
            computed.put(value, column);
            columns.add(column);
        }
        return column.toAttribute();
    }

    /** The input with the columns that were promised, stored. */
    QueryBlock block() {
        if (columns.isEmpty()) {
            return input;
        }
        QueryBlock block = input.open(Stage.WHERE, columns);
        block.define(columns);
        return block.output(LogicalPlan.concat(block.output(), NamedExpression.attributesOf(columns)))
                .nested();
    }
}

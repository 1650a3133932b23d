package dev.sinter.optimizer.subquery;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Renaming;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A correlated plan taken apart. For one outer row, its rows are those of {@code plan} that pass the predicates.
 *
 * @param plan the rows for all outer rows together; it reads no outer column
 * @param predicates conjuncts over the plan's columns and the outer ones, to be evaluated in order
 * @param definitions the correlated plan's columns that {@code plan} lacks, to be evaluated after the predicates
 * @param order the order of the rows, which matters to a limit
 */
record Unnested(
        LogicalPlan plan, List<Expression> predicates, Map<Attribute, Expression> definitions, List<SortOrder> order) {
    Unnested(LogicalPlan plan, List<Expression> predicates, Map<Attribute, Expression> definitions) {
        this(plan, predicates, definitions, List.of());
    }

    static Unnested of(LogicalPlan plan) {
        return new Unnested(plan, List.of(), Map.of());
    }

    /** An expression over the correlated plan's columns as one over {@code plan}'s and the outer ones. */
    Expression resolve(Expression expression) {
        return expression.substitute(definitions);
    }

    List<Expression> resolve(List<? extends Expression> expressions) {
        return substitute(expressions, definitions);
    }

    Unnested with(LogicalPlan newPlan, List<Expression> newPredicates) {
        return new Unnested(newPlan, newPredicates, definitions, order);
    }

    /** The same over a copy of the plan that has other attribute ids. */
    Unnested renamed() {
        LogicalPlan copy = Renaming.withNewIds(plan);
        Map<Attribute, Attribute> names = pair(plan.output(), copy.output());
        Map<Attribute, Expression> copied = new HashMap<>(names);
        definitions.forEach((column, value) -> copied.put(column, value.substitute(names)));
        return new Unnested(copy, substitute(predicates, names), copied);
    }

    /** Makes the definitions NULL on the rows that an outer join pads. */
    Unnested padded() {
        Alias marker = new Alias(Literal.TRUE, "matched");
        boolean marked = false;
        Map<Attribute, Expression> guarded = new HashMap<>();
        for (Map.Entry<Attribute, Expression> definition : definitions.entrySet()) {
            Expression value = definition.getValue();
            if (!(value instanceof Attribute && plan.outputSet().contains(value))) {
                value = CaseWhen.of(new IsNotNull(marker.toAttribute()), value, Literal.nullOf(value.type()));
                marked = true;
            }
            guarded.put(definition.getKey(), value);
        }
        return marked ? new Unnested(extend(plan, List.of(marker)), predicates, guarded) : this;
    }

    /** A plan with more columns. */
    static LogicalPlan extend(LogicalPlan plan, List<? extends NamedExpression> columns) {
        return columns.isEmpty()
                ? plan
                : new Project(LogicalPlan.<NamedExpression>concat(plan.output(), columns), plan);
    }

    static Map<Attribute, Attribute> pair(List<Attribute> from, List<Attribute> to) {
        Map<Attribute, Attribute> pairs = new LinkedHashMap<>();
        for (int i = 0; i < from.size(); i++) {
            pairs.put(from.get(i), to.get(i));
        }
        return pairs;
    }

    static List<Expression> substitute(
            List<? extends Expression> expressions, Map<Attribute, ? extends Expression> replacements) {
        List<Expression> result = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            result.add(expression.substitute(replacements));
        }
        return result;
    }
}

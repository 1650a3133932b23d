package dev.sinter.planner;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.ProjectExec;
import dev.sinter.plan.Project;
import dev.sinter.table.StoredStrings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Collects the columns that an operator needs of its input, and then puts a projection below it if that takes one. */
final class Projection {
    private final PhysicalPlan input;
    private final List<NamedExpression> columns = new ArrayList<>();
    private final Map<Expression, Attribute> known = new HashMap<>();

    Projection(PhysicalPlan input) {
        this.input = input;
    }

    /** These columns of an operator, with no projection if they are its output, and with one for two in a row. */
    static PhysicalPlan of(List<NamedExpression> columns, PhysicalPlan input) {
        if (columns.equals(input.output())) {
            return input;
        }
        if (input instanceof ProjectExec below && below.columns().equals(below.output())) {
            return of(columns, below.child(0));
        }
        return new ProjectExec(columns, input);
    }

    /** One that passes on every column of its input. */
    static Projection keepingAll(PhysicalPlan input) {
        Projection all = new Projection(input);
        for (Attribute column : input.output()) {
            all.add(column, column.name());
        }
        return all;
    }

    /** The column that holds an expression's value. */
    Attribute add(Expression value, String name) {
        Attribute column = known.get(value);
        if (column == null) {
            NamedExpression named = value instanceof Attribute same ? same : new Alias(value, name);
            columns.add(named);
            column = named.toAttribute();
            if (value.deterministic()) {
                known.put(value, column);
            }
        }
        return column;
    }

    /** Adds the most compact form of a value, and returns the value as an expression over that column. */
    Expression addCompact(Expression value, NamedExpression namedAs) {
        Expression compact = ProvenRanges.narrowed(value, input.facts());
        return isWidening(compact)
                ? compact.withChildren(List.of(add(compact.child(0), namedAs.name())))
                : add(compact, namedAs.name());
    }

    /** As {@link #addCompact}, in a form that is equal where the values are. */
    Expression addKey(Expression value, NamedExpression namedAs) {
        StoredStrings strings = LateStrings.sourceOf(value);
        return strings == null || strings.isUnique() ? addCompact(value, namedAs) : add(value, namedAs.name());
    }

    /** Whether an expression only turns a compact form, its child, into the value that it stands for. */
    static boolean isWidening(Expression value) {
        return CodedStrings.dictionaryOf(value) != null
                || ProvenRanges.isWidening(value)
                || LateStrings.sourceOf(value) != null;
    }

    void keepInputsOf(Expression expression) {
        for (Attribute column : expression.references()) {
            add(column, column.name());
        }
    }

    PhysicalPlan build(Project.Role role) {
        return role == Project.Role.PLAIN ? build() : new ProjectExec(columns, input, role);
    }

    PhysicalPlan build() {
        boolean sameColumns =
                columns.size() == input.output().size() && new HashSet<>(input.output()).containsAll(columns);
        return sameColumns ? input : of(columns, input);
    }
}

package dev.sinter;

import dev.sinter.analysis.unresolved.Pivot;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.Unpivot;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.result.RowCursor;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns rows into columns and back. SQL's operators keep each column that they do not mention, so these drop them. */
final class Pivots {
    private static final int MOST_VALUES = 10_000;

    private Pivots() {}

    /** Runs a query for the different values of a column, in order. */
    static List<Column> valuesOf(DataFrame frame, Column key) {
        DataFrame query = frame.select(key.as("key")).distinct().orderBy("key").limit(MOST_VALUES + 1);
        DataType type = query.plan.output().get(0).type();
        List<Column> values = new ArrayList<>();
        try (RowCursor cursor = frame.open(query.plan, new Cancellation())) {
            while (cursor.next()) {
                values.add(Column.of(new Literal(new Value().copyFrom(cursor.value(0), type.layout()), type)));
            }
        }
        if (values.size() > MOST_VALUES) {
            throw new SinterException(
                    "54000",
                    "The pivot column " + key + " has more than " + MOST_VALUES + " values: list those you want");
        }
        return values;
    }

    static DataFrame pivot(DataFrame frame, List<Column> groups, Column key, List<Column> values, List<Column> cells) {
        LogicalPlan keyed = frame.analyze(new Select(frame.items(groups), frame.plan));
        // The groups and the key are copies, under names that the aggregates cannot mean.
        List<Expression> copies = new ArrayList<>();
        for (Expression item : frame.items(LogicalPlan.concat(groups, List.of(key)))) {
            copies.add(new Alias(item instanceof Alias alias ? alias.unaliased() : item, "pivot#" + copies.size()));
        }
        LogicalPlan wide = frame.analyze(new Select(LogicalPlan.concat(copies, frame.plan.output()), frame.plan));
        Attribute pivotKey = wide.output().get(copies.size() - 1);
        List<Expression> aggregates = frame.items(cells);
        List<Attribute> needed = new ArrayList<>(wide.output());
        Set<Attribute> unread = new HashSet<>(frame.plan.output());
        LogicalPlan step = frame.analyze(new Select(aggregates, wide));
        for (; !TreeNode.identical(step, wide); step = step.child(0)) {
            step.expressions().forEach(expression -> unread.removeAll(expression.references()));
        }
        needed.removeIf(unread::contains);
        LogicalPlan pivoted =
                frame.analyze(new Pivot(aggregates, pivotKey, frame.items(values), new Project(needed, wide)));
        List<NamedExpression> columns = new ArrayList<>(pivoted.output());
        for (int i = 0; i < keyed.output().size(); i++) {
            columns.set(i, new Alias(columns.get(i), keyed.output().get(i).name()));
        }
        Project named = new Project(columns, pivoted);
        return new DataFrame(frame.session, named, frame.lineage.derived(keyed.output(), named.output()));
    }

    static DataFrame unpivot(DataFrame frame, List<Column> ids, List<Column> values, String label, String value) {
        if (values.isEmpty()) {
            throw new SinterException("428C4", "unpivot needs at least one column of values")
                    .named("UNPIVOT_REQUIRES_VALUE_COLUMNS");
        }
        int kept = frame.select(ids.toArray(new Column[0])).plan.output().size();
        DataFrame chosen = frame.select(LogicalPlan.concat(ids, values).toArray(new Column[0]));
        List<NamedExpression> columns = new ArrayList<>(chosen.plan.output());
        List<Unpivot.Group> groups = new ArrayList<>();
        for (int i = kept; i < columns.size(); i++) {
            // A copy, since a column may be both an id and a value.
            Alias copy = new Alias(columns.get(i), columns.get(i).name());
            columns.set(i, copy);
            groups.add(new Unpivot.Group(copy.name(), List.of(copy.toAttribute())));
        }
        return chosen.derive(new Unpivot(List.of(value), label, groups, true, new Project(columns, chosen.plan)));
    }
}

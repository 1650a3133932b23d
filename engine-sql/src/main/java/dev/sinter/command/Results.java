package dev.sinter.command;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of commands. */
final class Results {
    private Results() {}

    static LogicalPlan none() {
        return LocalRelation.empty(List.of());
    }

    /** Rows of strings. */
    static LogicalPlan of(List<String> columns, List<List<String>> rows) {
        List<List<@Nullable String>> all = new ArrayList<>();
        rows.forEach(row -> all.add(new ArrayList<>(row)));
        return withNulls(columns, all);
    }

    /** Rows of strings and NULLs. */
    static LogicalPlan withNulls(List<String> columns, List<List<@Nullable String>> rows) {
        List<Attribute> attributes = new ArrayList<>();
        for (String column : columns) {
            attributes.add(new Attribute(column, AtomicType.STRING));
        }
        ColumnarBatch batch = ColumnarBatch.of(Expression.typesOf(attributes), rows.size());
        Value[] values = Value.row(columns.size());
        for (List<@Nullable String> row : rows) {
            for (int i = 0; i < values.length; i++) {
                String text = row.get(i);
                values[i] = text == null ? values[i].setNull() : values[i].setString(text);
            }
            batch.append(values);
        }
        return new LocalRelation(attributes, batch);
    }
}

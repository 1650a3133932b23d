package dev.sinter.jdbc;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small result that the driver makes up itself. */
final class ListedRows {
    private final List<Attribute> columns = new ArrayList<>();
    private final ColumnarBatch rows;

    /** Takes column names between blanks. One that is not text ends in :short, :int, :long or :boolean. */
    ListedRows(String heading) {
        for (String column : heading.strip().split("\\s+", -1)) {
            String[] parts = column.split(":", -1);
            DataType type = switch (parts.length == 1 ? "" : parts[1]) {
                case "short" -> AtomicType.SHORT;
                case "int" -> AtomicType.INT;
                case "long" -> AtomicType.LONG;
                case "boolean" -> AtomicType.BOOLEAN;
                default -> AtomicType.STRING;
            };
            columns.add(new Attribute(parts[0], type));
        }
        rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
    }

    /** Adds a row of strings, integers, booleans and nulls. */
    ListedRows add(@Nullable Object... cells) {
        Value[] values = Value.row(columns.size());
        for (int i = 0; i < values.length; i++) {
            if (cells[i] instanceof String text) {
                values[i].setString(text);
            } else if (cells[i] instanceof Number number) {
                values[i].setLong(number.longValue());
            } else if (cells[i] instanceof Boolean truth) {
                values[i].setBoolean(truth);
            } else {
                values[i].setNull();
            }
        }
        rows.append(values);
        return this;
    }

    LogicalPlan plan() {
        return new LocalRelation(columns, rows);
    }
}
